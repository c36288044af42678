import { test } from "uvu";
import * as assert from "uvu/assert";
import { Graph } from "../../../src/core/lineage/graph.ts";
import { findLines, lineageDiagnostics } from "../../../src/core/lineage/lines.ts";
import { fc, holds } from "../../support/property.ts";

const graphOf = (records, withdrawn) => new Graph(new Map(records.map((record) => [record.id, record])), withdrawn);
const counts = ({ key }) => key === "trusted";
const ids = (records) => records.map(({ id }) => id).sort();

/** Each record continues an earlier one or starts a line. */
const forests = fc.array(fc.tuple(fc.nat(), fc.constantFrom("trusted", "stranger")), { minLength: 1, maxLength: 25 })
  .map((rows) => {
    const records = [];
    for (const [at, [pick, key]] of rows.entries()) {
      const parent = records[pick % (at + 1)];
      records.push({ id: `r${at}`, key, parent: parent?.id, line: parent?.line ?? `r${at}` });
    }
    return records;
  });

function descends(records, record, ancestor) {
  const parent = records.find(({ id }) => id === record.parent);
  return parent !== undefined && (parent === ancestor || descends(records, parent, ancestor));
}

test("heads are what the definition says, in any order of reading", () => {
  holds(fc.property(forests, fc.boolean(), (records, reversed) => {
    const lines = [...findLines(graphOf(reversed ? records.toReversed() : records), counts).byId.values()];
    const heads = (among, hiders) => among.filter((head) => !hiders.some((other) => descends(records, other, head)));
    const trusted = records.filter(counts);
    assert.equal(ids(lines.flatMap(({ live }) => live)), ids(heads(trusted, trusted)));
    assert.equal(
      ids(lines.flatMap(({ untrusted }) => untrusted)),
      ids(heads(records.filter((r) => !counts(r)), records)),
    );
  }));
});

test("relations and the sorting of heads agree with descent", () => {
  holds(fc.property(forests, fc.nat(), (records, pick) => {
    const graph = graphOf(records);
    const at = records[pick % records.length];
    for (const record of records) {
      const kin = record === at
        ? "equal"
        : descends(records, record, at)
        ? "newer"
        : descends(records, at, record) && "older";
      const expected = kin || (record.line === at.line ? "diverged" : "independent");
      assert.is(graph.relation(record, { line: at.line, record: at.id }), expected);
    }
    assert.equal(ids(graph.sortAround(at.id, records).later), ids(records.filter((r) => descends(records, r, at))));
    const order = graph.inOrder((a, b) => b.id.localeCompare(a.id)).map(({ id }) => id);
    assert.ok(records.every(({ id, parent }) => order.indexOf(parent) < order.indexOf(id)));
  }));
});

test("one line 100,000 deep and 50,000 lines take a bounded number of steps a record", () => {
  const deep = Array.from({ length: 100_000 }, (_, at) => ({
    id: `r${at}`,
    line: "r0",
    parent: at ? `r${at - 1}` : undefined,
  }));
  const wide = deep.map(({ id, parent }, at) => at % 2 ? { id, line: parent, parent } : { id, line: id });
  for (const [records, lineCount] of [[deep.toReversed(), 1], [wide, 50_000]]) {
    const graph = graphOf(records);
    let steps = 0;
    graph.parentOf = (record) => (steps++, Graph.prototype.parentOf.call(graph, record));
    const lines = findLines(graph, () => true);
    graph.sortAround("r0", [...lines.byId.values()].flatMap(({ live }) => live));
    assert.equal(
      [lines.byId.size, lineageDiagnostics(graph, lines), graph.inOrder(() => 0).length],
      [lineCount, [], 100_000],
    );
    assert.ok(steps <= 4 * records.length);
  }
});

test("a list of withdrawals that loops ends no walk in a loop", () => {
  const records = [
    { id: "a", key: "trusted", line: "w", parent: "w" },
    { id: "b", key: "trusted", line: "w", parent: "x" },
  ];
  const graph = graphOf(records, new Map([["w", "a"], ["x", "x"]]));
  assert.equal(ids(graph.inOrder(() => 0)), ["a", "b"]);
  assert.equal(ids(findLines(graph, counts).byId.get("w").live), ["b"]);
});

test.run();
