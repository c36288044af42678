// Stores and checkouts as plain values, for the core's decisions. Nothing here is signed, and there is no git.
import { decodeRecord } from "../../src/core/codec/decode.ts";
import { linesFor } from "../../src/core/lineage/apart.ts";
import { Graph } from "../../src/core/lineage/graph.ts";
import { summarise } from "../../src/core/record/summary.ts";

export const NOW = new Date("2026-06-10T12:00:00Z");
export const COMMIT = "c".repeat(40);

export const minutesAgo = (minutes) => new Date(NOW.getTime() - minutes * 60_000).toISOString();

/** Keys are named for whose they are: `own` is this device's, and `mine` this person's other device's. */
export const trustList = (changes = {}) => ({
  declared: true,
  everyKey: false,
  allowed: new Set(["own", "mine", "colleague", "retired"]),
  retired: new Set(["retired"]),
  mine: new Set(["mine"]),
  paired: new Set(),
  unpaired: new Set(),
  teammates: new Map(),
  disowned: new Set(),
  answers: [],
  ownKey: "own",
  ...changes,
});

/** A stored record, by `key`, that continues `after` and is `age` minutes old. Other options are its members. */
export const stored = (id, { key = "colleague", after, age = 5, source, handover, ...members } = {}) => ({
  id,
  public_key: key,
  record: {
    device: { node: `node of ${key}`, label: key },
    episode: "none",
    producer: "0.0.0",
    line: after && (after.record.line ?? after.id),
    parent: after?.id,
    published_at: minutesAgo(age),
    source: { branch: "main", head: COMMIT, working_tree: "clean", changed_total: 0, ...source },
    handover: {
      head: COMMIT,
      created_at: minutesAgo(age),
      body: "# Objective\nImport.\n\n# Current State\nRows parse.\n\n# Next Action\nSum them.\n",
      ...handover,
    },
    ...members,
  },
});

export const byId = (records) => new Map(records.map((record) => [record.id, summarise(decodeRecord(record))]));

/** A checkout of `main` with these records in its store. It stands on the record `at`, if any. */
export function standpointOf(records, { at, trust = trustList(), passedOver = [] } = {}) {
  const graph = new Graph(byId(records));
  const lines = linesFor(graph, trust, { passedOver: new Set(passedOver), standsOn: at ? [at.id] : [] });
  const position = at && { line: at.record.line ?? at.id, record: at.id };
  return { graph, lines, trust, branch: "main", position, standsOn: at ? [at.id] : [] };
}
