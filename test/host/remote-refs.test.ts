import { test } from "uvu";
import * as assert from "uvu/assert";
import { parseRemoteRefs } from "../../src/host/store/link.ts";

const [A, B] = ["a", "b"].map((digit) => digit.repeat(40));

test("a listing gives each ref's object, and the branch that HEAD names", () => {
  const { refs, head } = parseRemoteRefs(`ref: refs/heads/é1\tHEAD\n${A}\tHEAD\n${B}\trefs/heads/é1\n`);
  assert.equal([head, [...refs]], ["é1", [["HEAD", A], ["refs/heads/é1", B]]]);
});

test("an empty remote has no refs and no default branch", () => {
  const { refs, head } = parseRemoteRefs("");
  assert.equal([head, refs.size], [undefined, 0]);
});

test.run();
