// The commands that go on with waiting work, or decline it.
import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { mayBeOn } from "../../core/lineage/views.ts";
import { isReady, ResumePlan } from "../../core/plan/plan.ts";
import { describeLocked } from "../../core/privacy/wording.ts";
import type { Diagnostic } from "../../core/record/diagnostic.ts";
import { RecordView } from "../../core/record/view.ts";
import { nextRows } from "../../core/record/wording.ts";
import { lines, short } from "../../core/text.ts";
import { inCheckout, inRepository } from "../../workspace/open.ts";
import { withStore } from "../../workspace/store/open.ts";
import { takenRows } from "../carry/results.ts";
import { PLAN_INPUT, RecordName, SYNC_INPUT } from "../inputs.ts";
import { defineOperation, flag } from "../operation.ts";
import { syncRows } from "../sync/results.ts";
import { arrive } from "./arrive.ts";
import { planOnly } from "./plan.ts";
import { Arrived, isBlocked, planRows, Resumed, resumedRows } from "./results.ts";
import { dismissRecord, resumeRecord } from "./resume.ts";

/** The plan adds nothing after a refusal, where only code was left to take, or to the briefing's list of what waits. */
const speaksOfPlan = ({ code, plan, elsewhere }: Arrived): boolean =>
  elsewhere === undefined
  && (!code || code.outcome === "no_code" || code.outcome !== "refused" && plan.status !== "nothing_to_resume");

/** The sync's finding of a fork is no news when the plan is about that very work. */
function withoutForkOf({ sync, plan }: Arrived): Arrived["sync"] {
  const line = (plan.record ?? plan.candidates?.[0])?.line;
  const isKnown = ({ code, message }: Diagnostic): boolean =>
    code === "continuity.diverged" && line !== undefined && message.includes(short(line));
  return { ...sync, diagnostics: sync.diagnostics.filter((found) => !isKnown(found)) };
}

export const arriveCommand = defineOperation({
  command: "arrive",
  summary: "Go on here: sync, resume the waiting handover if its plan allows, and print the briefing",
  details: "Offline it goes on with the local store. A --remote other than this clone's own is only read. "
    + "With several candidates on a terminal, it lets you pick. "
    + "When the plan blocks, it prints the blockers and the commands to run, and the exit status is 10. "
    + "So it is when --take would overwrite work of this checkout's own, and then nothing is changed. "
    + "Several offers that are all on other branches are listed, and do not block. Nor does older work there.",
  example: "majordomus arrive",
  kind: "command",
  network: true,
  notServed: ["replace"],
  input: v.strictObject({
    take: flag("Bring the code too: fetch it, go to its branch and commit, and place any carried files"),
    merge: flag("With --take, merge the code with commits or edits here that are in the way"),
    replace: flag("With --take, replace those instead, and keep a backup"),
    ...PLAN_INPUT,
    ...SYNC_INPUT,
  }),
  output: Arrived,
  run: inCheckout(arrive),
  exit: (result) => isBlocked(result) ? EXIT.declined : EXIT.done,
  text: (result, paint) =>
    lines(
      syncRows(withoutForkOf(result), paint),
      result.sync.action === "unreachable" && "Going on with the local store, which may be out of date.",
      result.code && takenRows(result.code),
      speaksOfPlan(result) && resumedRows(result, paint, true),
      result.accepted && (result.sender_told
        ? "You have accepted it, and its sender learns that at their next sync."
        : "You have accepted it. Run majordomus sync, so that its sender learns that."),
      // The briefing tells of private work on this branch.
      result.locked && !mayBeOn(result.locked, result.branch) && describeLocked(result.locked),
      result.briefing !== undefined && ["", result.briefing.trimEnd()],
    ),
});

export const continuityPlanCommand = defineOperation({
  command: "continuity plan",
  summary: "Check a record's signer, lineage and source, and say whether it can be resumed here",
  details: "It writes nothing and runs none of the commands that it recommends. "
    + "The exit status is 0 when the record is ready or there is nothing to resume, else 10.",
  example: "majordomus continuity plan --record 3fa9c1",
  kind: "query",
  input: v.strictObject(PLAN_INPUT),
  output: ResumePlan,
  run: inCheckout(planOnly),
  exit: (plan) => isReady(plan) || plan.status === "nothing_to_resume" ? EXIT.done : EXIT.declined,
  text: (plan, paint) => lines(planRows(plan, paint)),
});

export const continuityResumeCommand = defineOperation({
  command: "continuity resume",
  summary: "Take up a record in this checkout, if its plan allows",
  details: "It writes the handover and the decisions into local state, and changes no tracked file. "
    + "Naming one head of a diverged line passes over the others. The exit status is 10 unless it resumed.",
  example: "majordomus continuity resume --record 3fa9c1",
  kind: "command",
  input: v.strictObject(PLAN_INPUT),
  output: Resumed,
  run: inCheckout(withStore(resumeRecord)),
  exit: ({ resumed }) => resumed ? EXIT.done : EXIT.declined,
  text: (result, paint) => lines(result.handover, resumedRows(result, paint)),
});

export const continuityDismissCommand = defineOperation({
  command: "continuity dismiss",
  summary: "Stop offering a record here, until someone continues it",
  details:
    "Work that was handed to you is declined. A record that waits here because it is not encrypted is never sent. "
    + "It stays in the store, and naming it in a resume still works.",
  example: "majordomus continuity dismiss 3fa9c1",
  kind: "command",
  input: v.strictObject({ record: RecordName }),
  positional: ["record"],
  output: v.object({ record: RecordView, dropped: v.optional(v.boolean()), declined: v.optional(v.boolean()) }),
  run: inRepository(withStore(dismissRecord)),
  text: ({ record, dropped, declined }) =>
    lines(
      `Record ${short(record.id)} ${
        dropped ? "will not be sent" : "is no longer offered here. arrive --take --record ID still goes on with it"
      }.`,
      declined
        && ["You have declined it. Its sender learns that after your next sync.", ...nextRows(["majordomus sync"])],
    ),
});
