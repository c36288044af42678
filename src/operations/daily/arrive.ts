import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import type { RecordView } from "../../core/record/view.ts";
import { lines } from "../../core/text.ts";
import type { Terminal } from "../../host/terminal.ts";
import { PLAN_INPUT } from "../continuity/plan.ts";
import { Resumed, resumedRows } from "../continuity/resume.ts";
import { resumeRecord } from "../continuity/resumption.ts";
import { SYNC_INPUT, Synced, syncRows } from "../continuity/sync.ts";
import { synchronise } from "../continuity/synchronisation.ts";
import { recordRow } from "../continuity/wording.ts";
import { briefing } from "../episode/briefing.ts";
import { defineOperation } from "../operation.ts";

const MOST_CHOICES = 20;

async function pick(candidates: RecordView[], terminal: Terminal): Promise<string | undefined> {
  const shown = candidates.slice(0, MOST_CHOICES);
  terminal.notice(
    lines(shown.map((record, at) => `${String(at + 1).padStart(3)}  ${recordRow(record, (_, text) => text)}`)),
  );
  for (;;) {
    const answer = (await terminal.ask(`Resume which? Type 1 to ${shown.length}, or Enter for none: `)).trim();
    const chosen = shown[Number(answer) - 1];
    if (chosen || answer === "") return chosen?.id;
  }
}

const isBlocked = ({ resumed, plan }: Resumed): boolean => !resumed && plan.blockers.length > 0;

/** Someone who came by `arrive` is sent back to it, so that they get the briefing too. */
function throughArrive(result: Resumed): Resumed {
  const actions = result.plan.actions.map((action) =>
    action.replace(/^majordomus continuity resume /, "majordomus arrive ")
  );
  return result.resumed ? result : { ...result, plan: { ...result.plan, actions } };
}

export default defineOperation({
  command: "arrive",
  summary: "Go on here: sync, resume the waiting handover if its plan allows, and print the briefing",
  details: "Offline it goes on with the local store. With several candidates on a terminal, it lets you pick. "
    + "When the plan blocks, it prints the blockers and the commands to run, and the exit status is 10.",
  example: "majordomus arrive",
  kind: "command",
  network: true,
  input: v.strictObject({ ...PLAN_INPUT, ...SYNC_INPUT }),
  output: v.object({ sync: Synced, ...Resumed.entries, briefing: v.optional(v.string()) }),
  async run(input, env) {
    await env.checkout();
    const sync = await synchronise(env, input);
    let result = await resumeRecord(env, input);
    const { candidates } = result.plan;
    const record = candidates && env.terminal.interactive ? await pick(candidates, env.terminal) : undefined;
    if (record) result = await resumeRecord(env, { ...input, record });
    return { sync, ...result, briefing: isBlocked(result) ? undefined : await briefing(env) };
  },
  exit: (result) => isBlocked(result) ? EXIT.declined : EXIT.done,
  text: (result, paint) =>
    lines(
      syncRows(result.sync, paint),
      result.sync.action === "unreachable" && "Going on with the local store, which may be out of date.",
      resumedRows(throughArrive(result), paint),
      result.briefing !== undefined && ["", result.briefing.trimEnd()],
    ),
});
