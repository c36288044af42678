import * as v from "valibot";
import { BOUNDS } from "../../core/record/format.ts";
import { RecordView } from "../../core/record/view.ts";
import { lines, short } from "../../core/text.ts";
import { defineOperation, described, flag, option } from "../operation.ts";
import { publishHandover } from "./publication.ts";
import { nextRows } from "./wording.ts";

function reference(placeholder: string, description: string): v.OptionalSchema<v.GenericSchema<string>, undefined> {
  const bounded = v.pipe(v.string(), v.maxBytes(BOUNDS.reference, `must be at most ${BOUNDS.reference} bytes`));
  return v.optional(described(bounded, description, placeholder));
}

export const PUBLISH_INPUT = {
  issue: reference("ID", "The issue that the work is for. Later records inherit it"),
  milestone: reference("NAME", "The milestone that the work is for. Later records inherit it"),
  new_line: flag("Start a new line of work instead of continuing this checkout's position"),
};

export const Published = v.object({
  record: RecordView,
  written: v.boolean(),
  tip: v.string(),
  handover: v.string(),
  notices: v.array(v.string()),
  next: v.array(v.string()),
});
export type Published = v.InferOutput<typeof Published>;

export function publishedSentence({ record, written }: Published): string {
  return written
    ? `Published record ${short(record.id)}${record.parent ? `, continuing ${short(record.parent)}` : ""}.`
    : `Already published as record ${short(record.id)}.`;
}

export default defineOperation({
  command: "continuity publish",
  summary: "Sign the latest handover into the local store, with its task, decisions and source state",
  details: "It uses no network, and moves no branch, index or working tree. A secret or a path of this machine "
    + "anywhere in the record refuses it; nothing is redacted.",
  example: "majordomus continuity publish --issue 412",
  kind: "command",
  input: v.strictObject({ handover: option("NAME", "Publish this handover instead of the latest"), ...PUBLISH_INPUT }),
  output: Published,
  run: (input, env) => publishHandover(env, input),
  text: (published) => lines(publishedSentence(published), nextRows(published.next)),
});
