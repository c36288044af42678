import { layOutBriefing } from "../../core/briefing/layout.ts";
import type { Environment } from "../../host/environment.ts";
import { currentEpisode } from "../../host/state/episodes.ts";
import { gatherFacts, type Gathering } from "./gather.ts";
import { Reading } from "./reading.ts";

export interface BriefingOptions extends Partial<Gathering> {
  /** What the reader types to run this program, where that is not `majordomus`. */
  command?: string;
}

/** What the next worker is told, within the briefing's budget. */
export async function briefing(env: Environment, options: BriefingOptions = {}): Promise<string> {
  const checkout = await env.checkout();
  const { command = "majordomus", reading = new Reading(), changed } = options;
  const policy = options.policy ?? await reading.policy(checkout);
  const episode = "episode" in options
    ? options.episode
    : await reading.attempt(() => currentEpisode(checkout.state, env.variables)?.id);
  const facts = await gatherFacts(env, { episode, policy, reading, changed });
  return layOutBriefing(facts, policy.briefingBudgetLines, command).text;
}
