import { type ShownQuote, shownQuotes } from "../../core/state/quote-views.ts";
import { readQuotes } from "../../workspace/state/quotes.ts";
import { isAtEnd, type Resolution } from "../../workspace/state/resolution.ts";
import type { WordsTrust } from "../../workspace/trust/resumed-words.ts";
import { trustedQuotes } from "../../workspace/trust/trusted-quotes.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** What was said after the work ended is not shown until there is new work that it could be about. */
export async function quotesToShow(
  workspace: Workspace,
  handovers: Resolution | undefined,
  trust: WordsTrust,
): Promise<ShownQuote[]> {
  if (isAtEnd(handovers, readQuotes(workspace.state, workspace.stateKey).ended_with)) return [];
  return shownQuotes(await trustedQuotes(workspace, trust), workspace.now());
}
