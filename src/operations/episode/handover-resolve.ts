import * as v from "valibot";
import { observationsIn } from "../../core/briefing/derived.ts";
import { isOvertaken } from "../../core/briefing/facts.ts";
import { brief, describeLabels, describeOrigin, quotation } from "../../core/briefing/phrases.ts";
import { readSections } from "../../core/local/sections.ts";
import { lines, short } from "../../core/text.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { currentEpisode } from "../../host/state/episodes.ts";
import { resolveNotes, spokenBy } from "../../host/state/resolution.ts";
import { defineOperation, flag } from "../operation.ts";
import { Labeller } from "./evidence.ts";
import { travelOf } from "./gather.ts";
import { listed, ListedHandover } from "./listed.ts";
import { Reading } from "./reading.ts";

const maybe = v.optional(v.string());

export default defineOperation({
  command: "handover --resolve",
  summary: "Show the handover that speaks for this branch, with how far to trust it",
  details: "A stale or invalid one is shown as history, without its Next Action. With none, it says so and exits 0.",
  example: "majordomus handover --resolve --path",
  kind: "query",
  input: v.strictObject({ path: flag("Print only its path, or nothing when there is none") }),
  output: v.object({
    handover: v.nullable(v.object({ ...ListedHandover.entries, next_action: maybe, body: maybe })),
    /** The handover derived after it, and what that one observed. */
    since: v.optional(v.object({ path: v.string(), observed: v.string() })),
    /** The record from elsewhere that continues this checkout's position. */
    continued_by: maybe,
    warnings: v.array(v.string()),
  }),
  async run(_, env) {
    const checkout = await env.checkout();
    const labeller = new Labeller(checkout, env.now(), await readPolicy(checkout));
    const reading = new Reading();
    const episode = currentEpisode(checkout.state, env.variables)?.id;
    const found = resolveNotes(checkout, "handover", episode, reading.damaged);
    const travel = await reading.attempt(() => travelOf(checkout, env.now(), found?.authored));
    const continued_by = travel && isOvertaken(travel) ? (travel.movedOn ?? travel.completed)?.record : undefined;
    const { problems: warnings } = reading;
    for (const warning of warnings) env.terminal.notice(`warning: ${warning}`);
    if (!found) return { handover: null, continued_by, warnings };
    const { record: { body, history }, since } = (await labeller.evidence(found))!;
    const words = history || continued_by ? {} : { next_action: readSections(body).next_action, body };
    return {
      handover: { ...await listed(checkout, labeller, spokenBy(found), episode), ...words },
      since: since && !since.history ? { path: since.path, observed: observationsIn(since.body) } : undefined,
      continued_by,
      warnings,
    };
  },
  text({ handover, since, continued_by }, paint, input) {
    if (input.path) return handover?.path ?? "";
    const movedOn = continued_by
      && `Record ${short(continued_by)} continues this work, so the Next Action is withheld. Run majordomus arrive.`;
    if (!handover) return lines("There is no handover for this branch.", movedOn);
    return lines(
      paint("bold", brief(handover.path, 400)),
      `${handover.tier}, ${describeLabels(handover)}; ${describeOrigin(handover)}`,
      movedOn && paint("yellow", movedOn),
      handover.history && paint("yellow", `It is history, and its Next Action is withheld: ${handover.history}.`),
      "",
      quotation(handover.body ?? `# Objective\n${handover.objective}`),
      since && ["", `Since then, from ${brief(since.path, 400)}:`, ...quotation(since.observed)],
    );
  },
});
