import type { Fitted } from "../../core/briefing/budget.ts";
import { layOutBriefing, layOutContext } from "../../core/briefing/layout.ts";
import type { Opening } from "../../core/briefing/phrases.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { currentEpisode } from "../../workspace/state/episodes.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { gatherFacts, type Gathering } from "./gather.ts";

export interface BriefingOptions extends Partial<Gathering> {
  /** What the reader types to run this program, where that is not `majordomus`. */
  command?: string;
  /** What a hands-off start has to say before all else. */
  opening?: Opening;
}

/** What the next worker is told, within the briefing's budget. */
export async function briefing(workspace: Workspace, options: BriefingOptions = {}): Promise<string> {
  const { command = "majordomus", reader = new LenientReader(), changed } = options;
  const policy = options.policy ?? await reader.policy(workspace);
  const episode = "episode" in options
    ? options.episode
    : await reader.attempt(() => currentEpisode(workspace)?.id);
  const facts = await gatherFacts(workspace, { episode, policy, reader, changed });
  return layOutBriefing(facts, policy.briefingBudgetLines, command, options.opening).text;
}

/** The briefing in full, for `context`. */
export async function fullContext(workspace: Workspace, { budget_lines }: { budget_lines?: number }): Promise<Fitted> {
  const policy = await readPolicy(workspace);
  const episode = currentEpisode(workspace)?.id;
  const facts = await gatherFacts(workspace, { episode, policy, reader: new LenientReader() });
  return layOutContext(facts, budget_lines ?? policy.contextBudgetLines);
}
