// A resume and the end of the work each replace all the quotations of a branch.
import type { DecodedRecord } from "../../core/codec/content.ts";
import type { Position } from "../../core/lineage/views.ts";
import { entriesOfQuotes, mapQuotes, withQuote } from "../../core/state/quotes.ts";
import { timestamp } from "../../core/time.ts";
import { keepsQuotes } from "../../host/settings/personal.ts";
import { allSessions, changeSession } from "../../workspace/state/agent-sessions.ts";
import { type BranchQuotes, type KeptQuotes, readQuotes, writeQuotes } from "../../workspace/state/quotes.ts";
import { branchOfTurn, endedTurn } from "../../workspace/state/turns.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";

async function replaceQuotes(workspace: Workspace, replacement: BranchQuotes): Promise<void> {
  const { state, stateKey, config } = workspace;
  const hasAny = [replacement, readQuotes(state, stateKey)].some(({ quotes }) => entriesOfQuotes(quotes).length > 0);
  if (!hasAny && !keepsQuotes(config)) return;
  // An open turn could put back what the branch had before it.
  for (const [key, { turn }] of allSessions(state)) {
    if (!turn?.quotes_before || branchOfTurn(workspace, turn) !== stateKey) continue;
    await changeSession(state, key, { turn: endedTurn(turn) });
  }
  const settled = { ...replacement, is_settled: true };
  await state.locked("work", () => writeQuotes(state, stateKey, settled, timestamp(workspace.now())));
}

/** `ending` is the name of the work's last handover. */
export const clearQuotes = (workspace: Workspace, ending: string): Promise<void> =>
  replaceQuotes(workspace, { quotes: {}, ended_with: ending });

/** What was said here from the first request after `time` on. That request began other work. */
function askedSince({ quotes }: BranchQuotes, time: string): KeptQuotes | undefined {
  const { first_request, request, ...answers } = mapQuotes(
    quotes,
    (quote) => !quote.from && Date.parse(quote.at) > Date.parse(time) ? quote : undefined,
  );
  if (first_request) return { first_request, request, ...answers };
  return request && withQuote(answers, "request", request);
}

/**
 * `note` is the name under which the record's handover was saved. A record with no quotations that goes on with this
 * branch's work has outdated all those here but the first request.
 */
export async function receiveQuotes(
  workspace: WithStore,
  { id, public_key, record: { device, task, quotes, published_at } }: DecodedRecord,
  note: string,
  position: Position | undefined,
  line: string,
): Promise<void> {
  // Resuming it again, as for its code, must not undo what was said here since.
  if (position?.record === id) return;
  if (task?.outcome === "completed") {
    const later = askedSince(readQuotes(workspace.state, workspace.stateKey), published_at);
    return replaceQuotes(workspace, { quotes: later ?? {}, ended_with: note });
  }
  const goesOn = position?.line === line;
  const from = { record: id, node: device.node, device: device.label, own: public_key === workspace.trust.ownKey };
  const { first_request } = goesOn ? readQuotes(workspace.state, workspace.stateKey).quotes : {};
  await replaceQuotes(workspace, {
    quotes: quotes ? mapQuotes(quotes, (quote) => ({ ...quote, from })) : { first_request },
  });
}
