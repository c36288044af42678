// The two structures by which a large store is read without being taken apart.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { RecordTree } from "../../src/host/store/record-tree.ts";
import { COLUMNS, packSummaries, unpackSummaries } from "../../src/host/store/summary-table.ts";
import { fc, holds } from "../support/property.ts";
import { h32 } from "../support/stores.ts";

test("summaries come back as they were packed, with text of any script", () => {
  const value = fc.oneof(
    fc.constantFrom(undefined, "", "true", true, false, 0, 7, "é", "\ud800", ["a"], { files: 1 }),
    fc.string({ unit: "binary" }),
    fc.string(),
  );
  const summary = fc.record(Object.fromEntries(COLUMNS.map((column) => [column, value])), { noNullPrototype: true });
  holds(fc.property(fc.array(summary), (all) => assert.equal(unpackSummaries(packSummaries(all)), all)));
});

test("a line that goes by its series is packed under its signed name", () => {
  const [{ line, signedLine }] = unpackSummaries(packSummaries([{ line: "series", signedLine: "signed" }]));
  assert.equal([line, signedLine], ["signed", undefined]);
});

const fileOf = (number, version = 0) => (
  { mode: "100644", path: `records/${h32(`${number}`)}.json`, oid: h32(`${number} ${version}`).padEnd(40, "0a") }
);
const inOrder = (files) => files.toSorted((a, b) => a.path < b.path ? -1 : 1);
const textOf = (files) => files.map(RecordTree.entryOf).join("");
const BASE = inOrder(Array.from({ length: 700 }, (_, number) => fileOf(number)));

test("a tree finds each file, and those that another tree has with the same bytes", () => {
  const base = RecordTree.of(textOf(BASE), 20);
  const some = fc.uniqueArray(fc.nat(750), { maxLength: 40 });
  holds(fc.property(some, some, (dropped, written) => {
    const kept = BASE.filter(({ path }) => ![...dropped, ...written].some((number) => fileOf(number).path === path));
    const files = inOrder([...kept, ...written.map((number) => fileOf(number, 1))]);
    const tree = RecordTree.of(textOf(files), 20, base);
    assert.equal(tree.files(), files);
    assert.equal([...tree.placesIn(base)], files.map((file) => BASE.indexOf(file)));
    for (const { path } of dropped.map(fileOf)) assert.equal(tree.get(path), files.find((file) => file.path === path));
  }));
});

test("a tree with an entry that is repeated, out of order or no record's is not ordinary, whatever is known to be sound", () => {
  const entries = BASE.map(RecordTree.entryOf);
  for (const at of [0, 255, 256, 698]) {
    const faults = [
      entries.toSpliced(at, 0, entries[at]),
      entries.toSpliced(at, 0, RecordTree.entryOf({ ...BASE[at], oid: "0".repeat(40) })),
      entries.toSpliced(at, 2, entries[at + 1], entries[at]),
      entries.with(at, entries[at].replace("100644", "120000")),
      entries.with(at, entries[at].replace(".json", ".yaml")),
      entries.with(at, entries[at].slice(1)),
    ];
    for (const sound of [undefined, new RecordTree(entries.join(""), 20)]) {
      assert.equal(faults.filter((fault) => RecordTree.of(fault.join(""), 20, sound)), []);
    }
  }
});

test.run();
