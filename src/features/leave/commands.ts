// The commands that publish a handover.
import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { nextRows } from "../../core/record/wording.ts";
import { lines } from "../../core/text.ts";
import { inCheckout } from "../../workspace/open.ts";
import { CARRY_INPUT, FIT_INPUT, HANDOVER_INPUT, phrase, PUBLISH_INPUT, SYNC_INPUT } from "../inputs.ts";
import { defineOperation, option } from "../operation.ts";
import { hasFailed, syncRows } from "../sync/results.ts";
import { closingRows } from "./did-not-travel.ts";
import { endBranch } from "./done-elsewhere.ts";
import { describeDone } from "./done-wording.ts";
import { settleIntent } from "./intent.ts";
import { leave } from "./leave.ts";
import { publishHandover } from "./publish.ts";
import { Done, Left, Published, publishedSentence } from "./results.ts";

export const leaveCommand = defineOperation({
  command: "leave",
  summary: "Stop here: write a handover, publish it and sync, and say what did not travel",
  details:
    "The handover comes from the flags, a file or standard input, under your own headings. With none of those it "
    + "is the one last written, or on a terminal your editor opens. The exit status is 10 when the record, or carried code, did not reach the remote.",
  example: `majordomus leave --objective "Round VAT" --state "Credit notes remain" --next "Cover credit notes"`,
  kind: "command",
  network: true,
  commandLineOnly: ["file", "public", "accept_readers", "to"],
  notServed: ["carry"],
  input: v.strictObject({
    ...HANDOVER_INPUT,
    to: v.optional(
      phrase("NAME", "Hand it to this teammate, encrypted to them and to you. Code goes only with --carry", 200),
    ),
    ...PUBLISH_INPUT,
    ...CARRY_INPUT,
    ...SYNC_INPUT,
  }),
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
  summary: "End the work of this branch or another, so that no machine is offered it again",
  details: "It completes the task, publishes a last record and syncs. The exit status is 10 when the task's contract "
    + "is not met, when code that nobody took cannot be saved, or when the record did not reach the remote.",
  example: `majordomus done "Merged in #412"`,
  kind: "command",
  network: true,
  // A model that fills in every member would name the branch that it merged into.
  notServed: ["branch", "record"],
  input: v.strictObject({
    text: option("TEXT", "How it ended"),
    branch: v.optional(phrase("NAME", "End your work on this branch instead, even if it is gone or was never here")),
    record: v.optional(phrase("ID", "End the work of this record instead, which was on a detached HEAD")),
    ...SYNC_INPUT,
  }),
  positional: ["text"],
  takesWords: true,
  output: Done,
  run: inCheckout(endBranch),
  exit: ({ done, sync, kept_back }) => !done || hasFailed(sync!) || kept_back ? EXIT.declined : EXIT.done,
  text: (done, paint, { remote }) => describeDone(done, paint, remote),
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
