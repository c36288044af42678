// Trees that no writer of ours makes, built from git's own objects.
import { Buffer } from "node:buffer";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { deflateSync } from "node:zlib";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { listFiles } from "../../src/host/admission/listing.ts";
import { Git } from "../../src/host/git/git.ts";
import { identityOf, manyFiles, STORE } from "../support/stores.ts";
import { World } from "../support/world.ts";

const machine = new World().clone("a");
const [first, second, third] = manyFiles(identityOf(machine), { count: 3, depth: 1 });

const write = (type, input) =>
  machine.exec(["git", "hash-object", "-w", "--literally", "-t", type, "--stdin"], { input }).stdout.trim();

/** Entries are `[mode, name, oid]`, written as given. */
const tree = (entries) =>
  write(
    "tree",
    Buffer.concat(
      entries.flatMap(([mode, name, oid]) => [Buffer.from(`${mode} ${name}\0`, "latin1"), Buffer.from(oid, "hex")]),
    ),
  );

const many = (count, mode, oid) => Array.from({ length: count }, (_, at) => [mode, `${at}`.padStart(3, "0"), oid]);
const entryOf = ({ path, bytes }, mode = "100644") => [mode, path.slice(8), write("blob", bytes)];

function verify(root, status) {
  machine.git("update-ref", STORE, machine.git("commit-tree", "-m", "store", root));
  return machine.json("continuity verify", { status });
}
const verifyRecords = (entries, status) => verify(tree([["40000", "records", tree(entries)]]), status);

test("250,000 files are listed, and one more is refused", async () => {
  const blob = write("blob", "");
  const folders = many(500, "40000", tree(many(500, "100644", blob)));
  assert.is((await listFiles(new Git(machine.dir, machine.env), tree(folders))).length, 250_000);
  assert.is(verify(tree([...folders, ["100644", "last", blob]]), 10).error.code, "store_too_large");
});

test("files of a later format do not count towards that limit, and other files under such names do", async () => {
  const flood = (content) => {
    const blob = write("blob", content);
    const names = Array.from({ length: 250_001 }, (_, at) => ["100644", `${`${at}`.padStart(32, "0")}.json`, blob]);
    return listFiles(new Git(machine.dir, machine.env), tree([["40000", "records", tree(names)]]));
  };
  assert.is((await flood(`{"record":{"schema":"majordomus-continuity/v2"}}`)).length, 250_001);
  assert.is((await flood("{}").catch((error) => error)).code, "store_too_large");
});

test("a few trees that unfold without end are refused: of files, of empty folders and of long names", () => {
  const blob = write("blob", "");
  for (const leaves of [many(10, "100644", blob), [], [["100644", "n".repeat(100_000), blob]]]) {
    let root = tree(leaves);
    for (let level = 0; level < 8; level++) root = tree(many(100, "40000", root));
    assert.is(verify(root, 10).error.code, "store_too_large");
  }
});

test("a blob of a gigabyte is refused by its size, unread, and the files around it are judged", () => {
  // Only the object's start exists, so reading on to its end would fail.
  const oid = "9".repeat(40);
  const path = machine.path(".git", "objects", oid.slice(0, 2), oid.slice(2));
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    deflateSync(Buffer.concat([Buffer.from(`blob ${2 ** 30}\0`), Buffer.alloc(2 ** 24)])).subarray(0, -9),
  );
  const result = verifyRecords([entryOf(first), ["100644", entryOf(second)[1], oid], entryOf(third)], 10);
  assert.equal([result.records, result.refused], [2, 1]);
  assert.equal(result.diagnostics.map(({ code, path }) => [code, path]), [[
    "continuity.record_too_large",
    second.path,
  ]]);
});

test("links, submodules, repeated names and names that are not UTF-8 are strays", () => {
  const entries = [
    entryOf(first, "100755"),
    entryOf(second),
    entryOf(third, "120000"),
    ["160000", `${"0".repeat(32)}.json`, "1".repeat(40)],
    ["100644", "caf\xe9", write("blob", "")],
    entryOf(second),
  ];
  const { records, refused, diagnostics } = verifyRecords(entries, 0);
  assert.equal([records, refused], [1, 0]);
  assert.equal(diagnostics.map(({ code }) => code), Array(5).fill("continuity.stray_file"));
  assert.equal(diagnostics.map(({ path }) => path), [
    second.path,
    third.path,
    `records/${entries[3][1]}`,
    "records/caf\ufffd",
    second.path,
  ]);
});

test.run();
