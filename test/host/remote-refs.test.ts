import { test } from "uvu";
import * as assert from "uvu/assert";
import { tracedListing } from "../../src/host/store/remote-refs.ts";

const [A, B] = ["a", "b"].map((digit) => digit.repeat(40));
const traced = (...packets) =>
  packets.map((packet) => `09:30:00.000001 pkt-line.c:80           packet:        ${packet}\n`).join("");

const OPENING = ["fetch< version 2", "fetch< ls-refs=unborn", "fetch< 0000", "fetch> command=ls-refs"];
const REFS = [`fetch< ${A} HEAD symref-target:refs/heads/main`, `fetch< ${A} refs/heads/main`];

test("a list that breaks off, or holds no ref, is no list", () => {
  assert.is(tracedListing(traced(...OPENING, ...REFS)), undefined);
  assert.is(
    tracedListing(traced(...OPENING, "fetch< unborn HEAD symref-target:refs/heads/main", "fetch< 0000")),
    undefined,
  );
});

test("only what the fetch was shown counts, up to the end of the list", () => {
  const others = [`upload-pack> ${B} refs/heads/served`, "upload-pack> 0000"];
  const later = ["fetch< 0000", `fetch< ${B} refs/heads/later`, "fetch< 0000"];
  const { refs, head } = tracedListing(traced(...OPENING, REFS[0], ...others, REFS[1], ...later));
  assert.equal([head, [...refs]], ["main", [["HEAD", A], ["refs/heads/main", A]]]);
});

test("a name is read whether the machine's bytes have a sign or not, and a digit after one stays a digit", () => {
  const names = ["\\37777777703\\377777776511", "a\\303\\2511"].map((name) => `fetch< ${A} refs/heads/${name}`);
  assert.equal([...tracedListing(traced(...names, "fetch< 0000")).refs.keys()], ["refs/heads/é1", "refs/heads/aé1"]);
});

test.run();
