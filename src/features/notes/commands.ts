// The commands that write a handover or a checkpoint, and those that show checkpoints.
import * as v from "valibot";
import { DIVERGENCES } from "../../core/briefing/facts.ts";
import { NO_CHECKPOINT } from "../../core/record/wording.ts";
import { clip, lines, oneLine, quoted } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { inCheckout } from "../../workspace/open.ts";
import { HANDOVER_INPUT, TASK_INPUT } from "../inputs.ts";
import { amount, defineOperation, option } from "../operation.ts";
import {
  CheckpointView,
  deriveCheckpointNow,
  listCheckpoints,
  showCheckpoint,
  writeCheckpoint,
} from "./checkpoints.ts";
import { SavedNote } from "./delivery.ts";
import { deriveHandoverNow, handOver, SavedHandover } from "./handover.ts";

export const handoverCommand = defineOperation({
  command: "handover",
  summary: "Write a handover for the next worker: Objective, Current State, Next Action",
  details:
    "The text comes from the flags, a file or standard input; on a terminal, from your editor. Your own headings "
    + "will do. It needs no task. The branch, commit and changed files are read from git, so leave them out.",
  example: `majordomus handover --objective "Round VAT" --state "Credit notes remain" --next "Cover credit notes"`,
  kind: "command",
  commandLineOnly: ["file"],
  input: v.strictObject(HANDOVER_INPUT),
  output: SavedHandover,
  run: inCheckout(handOver),
  text: ({ path }) => path,
});

export const handoverDeriveCommand = defineOperation({
  command: "handover --derive",
  summary: "Write a handover from git and the ledger, with no words of your own",
  details: "It repeats the last written Next Action while that is not stale, and never makes it look newer.",
  example: "majordomus handover --derive",
  kind: "command",
  input: v.strictObject(TASK_INPUT),
  output: SavedNote,
  run: inCheckout(deriveHandoverNow),
  text: ({ path }) => path,
});

export const checkpointCommand = defineOperation({
  command: "checkpoint",
  summary: "Note in a few lines where the work stands",
  details: "The text comes from a flag or standard input. It needs no task. It stays on this machine unless a "
    + "derived handover quotes it. "
    + "Over checkpoint.max_body_lines (40) it is refused, never cut.",
  example: `majordomus checkpoint --body "Rounding works for invoices. Credit notes are next."`,
  kind: "command",
  commandLineOnly: ["file"],
  input: v.strictObject({
    body: option("TEXT", "The checkpoint's text"),
    file: option("FILE", "Instead, read it from this file"),
  }),
  output: SavedNote,
  run: inCheckout(writeCheckpoint),
  text: ({ path }) => path,
});

export const checkpointDeriveCommand = defineOperation({
  command: "checkpoint --derive",
  summary: "Write a checkpoint from git and the ledger, with no words of your own",
  example: "majordomus checkpoint --derive",
  kind: "command",
  input: v.strictObject({}),
  output: SavedNote,
  run: inCheckout(deriveCheckpointNow),
  text: ({ path }) => path,
});

export const checkpointShowCommand = defineOperation({
  command: "checkpoint --show",
  summary: "Print this branch's newest checkpoint",
  example: "majordomus checkpoint --show",
  kind: "query",
  input: v.strictObject({}),
  output: v.object({
    checkpoint: v.nullable(v.object({ ...CheckpointView.entries, divergence: v.picklist(DIVERGENCES) })),
  }),
  run: inCheckout(showCheckpoint),
  text({ checkpoint }, paint) {
    if (!checkpoint) return NO_CHECKPOINT;
    const { path, divergence, age_minutes, derived, body } = checkpoint;
    const labels = `${divergence}, ${describeAge(age_minutes)}${derived ? ", derived" : ""}`;
    return lines(path, paint("dim", labels), quoted(body.trimEnd()));
  },
});

export const checkpointListCommand = defineOperation({
  command: "checkpoint --list",
  summary: "List this branch's checkpoints, latest first",
  example: "majordomus checkpoint --list",
  kind: "query",
  input: v.strictObject({ limit: amount("Show at most this many (20 by default)") }),
  output: v.object({ checkpoints: v.array(CheckpointView), more: v.boolean() }),
  run: inCheckout(listCheckpoints),
  text: ({ checkpoints, more }, paint) =>
    lines(
      checkpoints.flatMap(({ path, age_minutes, derived, body }) => [
        path,
        `  ${paint("dim", `${describeAge(age_minutes)}${derived ? ", derived" : ""}:`)} ${clip(oneLine(body), 80)}`,
      ]),
      more && "There are older ones. Raise --limit to see them.",
    ) || NO_CHECKPOINT,
});
