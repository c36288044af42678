import * as v from "valibot";
import { EXIT } from "../core/failure.ts";
import type { RecordView } from "../core/record/view.ts";
import { Arrived, isBlocked } from "../core/results/resume.ts";
import { mayBeOn } from "../core/results/store.ts";
import { lines } from "../core/text.ts";
import { takenRows } from "../core/wording/code.ts";
import { unpainted } from "../core/wording/paint.ts";
import { resumedRows } from "../core/wording/plan.ts";
import { describeLocked } from "../core/wording/private.ts";
import { recordRow } from "../core/wording/records.ts";
import { waitingRows } from "../core/wording/status.ts";
import { syncRows } from "../core/wording/sync.ts";
import type { Terminal } from "../host/terminal.ts";
import { arrive } from "../workflows/resume/arrive.ts";
import { PLAN_INPUT, SYNC_INPUT } from "./inputs.ts";
import { defineOperation, flag } from "./operation.ts";

const MOST_CHOICES = 20;

async function pick(candidates: RecordView[], terminal: Terminal): Promise<string | undefined> {
  const shown = candidates.slice(0, MOST_CHOICES);
  terminal.notice(
    lines(shown.map((record, at) => `${String(at + 1).padStart(3)}  ${recordRow(record, unpainted)}`)),
  );
  for (;;) {
    const answer = (await terminal.ask(`Resume which? Type 1 to ${shown.length}, or Enter for none: `)).trim();
    const chosen = shown[Number(answer) - 1];
    if (chosen || answer === "") return chosen?.id;
  }
}

/** After a refusal, and where only code was left to take, the plan adds nothing. */
const speaksOfPlan = ({ code, plan }: Arrived): boolean =>
  !code || code.outcome === "no_code" || code.outcome !== "refused" && plan.status !== "nothing_to_resume";

export default defineOperation({
  command: "arrive",
  summary: "Go on here: sync, resume the waiting handover if its plan allows, and print the briefing",
  details: "Offline it goes on with the local store. A --remote other than this clone's own is only read. "
    + "With several candidates on a terminal, it lets you pick. "
    + "When the plan blocks, it prints the blockers and the commands to run, and the exit status is 10. "
    + "So it is when --take would overwrite work of this checkout's own, and then nothing is changed. "
    + "Several offers that are all on other branches are listed, and do not block.",
  example: "majordomus arrive",
  kind: "command",
  network: true,
  input: v.strictObject({
    take: flag("Bring the carried code too: the branch, its commits and the uncommitted files"),
    ...PLAN_INPUT,
    ...SYNC_INPUT,
  }),
  output: Arrived,
  run: (input, env) => arrive(env, input, (candidates) => pick(candidates, env.terminal)),
  exit: (result) => isBlocked(result) ? EXIT.declined : EXIT.done,
  text: (result, paint) =>
    lines(
      syncRows(result.sync, paint),
      result.sync.action === "unreachable" && "Going on with the local store, which may be out of date.",
      result.code && takenRows(result.code),
      result.elsewhere === undefined
        ? speaksOfPlan(result) && resumedRows(result, paint, "arrive")
        : waitingRows(result.plan.candidates!, result.elsewhere, paint, { areElsewhere: true }),
      // The briefing tells of private work on this branch.
      result.locked && !mayBeOn(result.locked, result.branch) && describeLocked(result.locked),
      result.briefing !== undefined && ["", result.briefing.trimEnd()],
    ),
});
