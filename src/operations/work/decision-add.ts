import * as v from "valibot";
import { headingOf } from "../../core/local/decisions.ts";
import { BOUNDS } from "../../core/record/format.ts";
import { oneLine } from "../../core/text.ts";
import { timestamp } from "../../core/time.ts";
import { NO_COMMIT } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { appendDecisions, DECISIONS, readDecisions } from "../../host/state/decisions.ts";
import { statePath } from "../../host/state/directory.ts";
import { isActive, taskIfReadable } from "../../host/state/task.ts";
import { logEvent } from "../log.ts";
import { defineOperation } from "../operation.ts";
import { DecisionView, decisionViews, headingText } from "./decisions.ts";
import { phrase } from "./input.ts";
import { matching, theOne } from "./pick.ts";

/** Numbers differ between machines, so the log names the replaced decision by its title. */
function replacedTitle(earlier: DecisionView[], typed: string, env: Environment): string {
  const found = matching(earlier, typed, (decision) => decision.title);
  if (found.length > 0) return theOne(found, "decision").title;
  if (!earlier.some((decision) => headingText(decision) === typed)) {
    env.terminal.notice("warning: No decision in this log matches --supersedes, so it is kept as you typed it.");
  }
  return typed;
}

/** Entries with one heading count as one when they travel, so a second on the same day gets a number. */
function freeHeading(earlier: DecisionView[], wanted: string): string {
  const taken = new Set(earlier.map(headingText));
  let heading = wanted;
  for (let attempt = 2; taken.has(heading); attempt++) heading = `${wanted} (${attempt})`;
  return heading;
}

export default defineOperation({
  command: "decision add",
  summary: "Record a decision and its reason",
  details: "Decisions travel with the next published handover. The log is append-only: supersede one to change it.",
  example: `majordomus decision add "Round per invoice" --why "The tax office does" --rejected "Per line"`,
  kind: "command",
  input: v.strictObject({
    title: phrase("TITLE", "What was decided", BOUNDS.name),
    why: phrase("TEXT", "The reason"),
    rejected: v.optional(phrase("TEXT", "What was considered and not chosen")),
    evidence: v.optional(phrase("TEXT", "A test, file or measurement that supports it")),
    supersedes: v.optional(phrase("DECISION", "The decision that it replaces, by number or title")),
  }),
  positional: ["title"],
  output: v.object({ path: v.string(), decision: DecisionView }),
  async run({ title, why, rejected, evidence, supersedes }, env) {
    const { state, head = NO_COMMIT } = await env.checkout();
    const current = taskIfReadable(state, env.terminal.notice);
    const task = isActive(current) ? current.id : undefined;
    const decision = await state.locked("decisions", () => {
      const earlier = decisionViews(readDecisions(state));
      const text = Object.entries({
        Task: task ?? "none",
        Head: head,
        Why: why,
        Rejected: rejected,
        Evidence: evidence,
        Supersedes: supersedes && replacedTitle(earlier, supersedes, env),
      }).map(([name, value]) => `${name}: ${oneLine(value ?? "-")}\n`).join("");
      const heading = freeHeading(earlier, headingOf(`${timestamp(env.now()).slice(0, 10)} — ${title}`));
      appendDecisions(state, [{ title: heading, text }]);
      return decisionViews(readDecisions(state)).findLast((view) => headingText(view) === heading)!;
    });
    await logEvent(env, { event: "decision.recorded", task_id: task, decision: decision.title });
    return { path: statePath(DECISIONS), decision };
  },
  text: ({ path }) => path,
});
