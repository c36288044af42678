// The quotations of a branch that may still be shown or sent: not those that came with a record that has since
// been withdrawn, or whose signer no longer counts.
import { entriesOfQuotes, mapQuotes } from "../../core/state/quotes.ts";
import { keepsQuotes } from "../../host/settings/personal.ts";
import { type KeptQuote, type KeptQuotes, readQuotes } from "../state/quotes.ts";
import type { Workspace } from "../workspace.ts";
import type { WordsTrust } from "./resumed-words.ts";

/** With the setting off, hooks replace none of this clone's own, so only those that came by a resume are current. */
export async function trustedQuotes(workspace: Workspace, trust: WordsTrust): Promise<KeptQuotes> {
  const { quotes } = readQuotes(workspace.state, workspace.stateKey);
  const counting = new Set<KeptQuote>();
  for (const [, quote] of entriesOfQuotes(quotes)) {
    const { from } = quote;
    const counts = from
      ? !(await trust.ofRecord(from.record, from.node, from.own)).withheld
      : keepsQuotes(workspace.config);
    if (counts) counting.add(quote);
  }
  return mapQuotes(quotes, (quote) => counting.has(quote) ? quote : undefined);
}
