// A record as every result shows it.
import * as v from "valibot";
import { isHandedToMe, recipientOf } from "../people/handed.ts";
import { minutesSince } from "../time.ts";
import { isSomeoneElses, personOf, type TrustList, trustOf, TRUSTS } from "../trust.ts";
import type { RecordSummary } from "./summary.ts";

export const DeviceView = v.object({ node: v.string(), label: v.string() });

export const RecordView = v.object({
  id: v.string(),
  line: v.string(),
  parent: v.optional(v.string()),
  device: DeviceView,
  this_device: v.boolean(),
  trust: v.picklist(TRUSTS),
  /** The teammate whose device signed it. */
  person: v.optional(v.string()),
  /** It is another person's, and so is resumed only by its id, or where this person has no work of their own. */
  apart: v.optional(v.boolean()),
  /** It was handed to this person, or by them to the teammate `to`. */
  handed: v.optional(v.object({ to_me: v.boolean(), to: v.optional(v.string()) })),
  session: v.optional(v.string()),
  branch: v.optional(v.string()),
  head: v.optional(v.string()),
  working_tree: v.picklist(["clean", "dirty"]),
  changed_total: v.number(),
  published_at: v.string(),
  age_minutes: v.optional(v.number()),
  task: v.optional(v.string()),
  issue: v.optional(v.string()),
  objective: v.optional(v.string()),
  /** For a private record, how many devices can read it. */
  private_for: v.optional(v.number()),
  /** It was saved automatically. Unless another device goes on from it, the next save replaces it. */
  autosave: v.optional(v.boolean()),
  /** The code that was carried beside it. It may have been taken since. */
  code: v.optional(v.object({ files: v.number(), commits: v.number() })),
});
export type RecordView = v.InferOutput<typeof RecordView>;

export const TaskView = v.object({
  id: v.string(),
  title: v.string(),
  profile: v.optional(v.string()),
  scope: v.optional(v.array(v.string())),
  outcome: v.optional(v.string()),
});

export const DiagnosticView = v.object({
  severity: v.picklist(["warning", "error"]),
  code: v.string(),
  path: v.optional(v.string()),
  message: v.string(),
});

/** Agents read results too, so an untrusted signer's prose is left out. */
export function viewOf(record: RecordSummary, list: TrustList, now: Date): RecordView {
  const trust = trustOf(list, record.key);
  return {
    id: record.id,
    line: record.line,
    parent: record.parent,
    device: { node: record.node, label: record.label },
    this_device: record.key === list.ownKey,
    trust,
    person: personOf(list, record.key),
    apart: trust !== "untrusted" && (isSomeoneElses(list, record.key) || isHandedToMe(list, record)) || undefined,
    handed: record.to && { to_me: isHandedToMe(list, record), to: recipientOf(list, record) },
    session: record.session,
    branch: record.branch,
    head: record.head,
    working_tree: record.dirty ? "dirty" : "clean",
    changed_total: record.changedTotal,
    code: record.code && { files: record.code.files, commits: record.code.commits },
    private_for: record.readers,
    autosave: record.isSave,
    published_at: record.publishedAt,
    age_minutes: minutesSince(record.publishedAt, now),
    ...trust !== "untrusted" && { task: record.task, issue: record.issue, objective: record.objective || undefined },
  };
}
