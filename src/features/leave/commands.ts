// The commands that publish a handover.
import * as v from "valibot";
import { commandFor } from "../../core/advice.ts";
import { brief } from "../../core/briefing/phrases.ts";
import { EXIT } from "../../core/failure.ts";
import { listing, nextRows, recordRow } from "../../core/record/wording.ts";
import { lines, short } from "../../core/text.ts";
import { inCheckout } from "../../workspace/open.ts";
import { describeBackup } from "../carry/results.ts";
import { CARRY_INPUT, FIT_INPUT, HANDOVER_INPUT, PUBLISH_INPUT, SYNC_INPUT } from "../inputs.ts";
import { defineOperation, option } from "../operation.ts";
import { hasFailed, syncRows } from "../sync/results.ts";
import { describeUnmet } from "../tasks/contract.ts";
import { closingRows } from "./did-not-travel.ts";
import { endWork } from "./done.ts";
import { settleIntent } from "./intent.ts";
import { leave } from "./leave.ts";
import { publishHandover } from "./publish.ts";
import { describeReaders, Done, Left, Published, publishedSentence } from "./results.ts";

export const leaveCommand = defineOperation({
  command: "leave",
  summary: "Stop here: write a handover, publish it and sync, and say what did not travel",
  details:
    "The handover comes from the flags, a file or standard input, under your own headings. With none of those it "
    + "is the one last written, or on a terminal your editor opens. The exit status is 10 when the record, or carried code, did not reach the remote.",
  example: `majordomus leave --objective "Round VAT" --state "Credit notes remain" --next "Cover credit notes"`,
  kind: "command",
  network: true,
  commandLineOnly: ["file", "public", "accept_readers"],
  notServed: ["carry"],
  input: v.strictObject({ ...HANDOVER_INPUT, ...PUBLISH_INPUT, ...CARRY_INPUT, ...SYNC_INPUT }),
  output: Left,
  run: inCheckout(leave),
  exit: ({ sync, code_sent, kept_back }) =>
    hasFailed(sync) || kept_back || code_sent === false && sync.action !== "no_remote" ? EXIT.declined : EXIT.done,
  text: (left, paint, { remote }) =>
    lines(
      publishedSentence(left.publish, left.code_sent),
      syncRows(left.sync, paint),
      closingRows(left, paint, remote),
    ),
});

export const doneCommand = defineOperation({
  command: "done",
  summary: "End this branch's work, so that no machine is offered it again",
  details: "It completes the task, publishes a last record and syncs. The exit status is 10 when the task's contract "
    + "is not met, when code that nobody took cannot be saved, or when the record did not reach the remote.",
  example: `majordomus done "Merged in #412"`,
  kind: "command",
  network: true,
  input: v.strictObject({ text: option("TEXT", "How it ended"), ...SYNC_INPUT }),
  positional: ["text"],
  takesWords: true,
  output: Done,
  run: inCheckout(endWork),
  exit: ({ sync, kept_back }) => !sync || hasFailed(sync) || kept_back ? EXIT.declined : EXIT.done,
  text({ task, unmet, publish, sync, kept_back, still_waiting = [] }, paint, { remote }) {
    if (!publish || !sync) return describeUnmet(task, unmet, paint);
    const pending = `Other machines do not know yet. Run ${commandFor({ do: "sync", remote })} when you can.`;
    const isHeard = !hasFailed(sync) && !kept_back && sync.action !== "no_remote"
      && !sync.diagnostics.some(({ code }) => code === "continuity.device_untrusted");
    return lines(
      `Done: ${brief(publish.record.task ?? "", 120)} (record ${short(publish.record.id)}).`,
      describeReaders(publish),
      publish.backups?.map(describeBackup),
      syncRows(sync, paint),
      hasFailed(sync) && pending,
      kept_back && "Other machines do not know yet, because this work is not for that remote.",
      listing("This does not end the work of:", still_waiting, (record) => recordRow(record, paint)),
      still_waiting.length > 0
        && `To end that too, run ${commandFor({ do: "take", record: still_waiting[0].id })} and then majordomus done.`,
      isHeard && still_waiting.length === 0 && "No machine will be offered this work.",
    );
  },
});

export const continuityPublishCommand = defineOperation({
  command: "continuity publish",
  summary: "Sign the latest handover into the local store, with its task, decisions and source state",
  details: "It uses no network, and moves no branch, index or working tree. A secret or a path of this machine "
    + "anywhere in the record refuses it. A secret is never rewritten.",
  example: "majordomus continuity publish --issue 412",
  kind: "command",
  commandLineOnly: ["public", "accept_readers"],
  notServed: ["carry"],
  input: v.strictObject({
    handover: option("NAME", "Publish this handover instead of the latest"),
    ...FIT_INPUT,
    ...PUBLISH_INPUT,
    ...CARRY_INPUT,
  }),
  output: Published,
  run: inCheckout(async (workspace, input) =>
    (await publishHandover(workspace, await settleIntent(workspace, input), input.handover)).publish
  ),
  text: (published) => lines(publishedSentence(published), nextRows(published.next)),
});
