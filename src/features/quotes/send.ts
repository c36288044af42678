// Which of a branch's quotations go into a record.
import type { PrivateMembers, Quotes } from "../../core/codec/private-members.ts";
import { entriesOfQuotes, mapQuotes } from "../../core/state/quotes.ts";
import { timestamp } from "../../core/time.ts";
import { screenEach } from "../../host/screening.ts";
import { keepsQuotes } from "../../host/settings/personal.ts";
import { isEnding, type Note } from "../../workspace/state/notes.ts";
import { type KeptQuote, readQuotes, writeQuotes } from "../../workspace/state/quotes.ts";
import { followTurns } from "../../workspace/state/turns.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { WordsTrust } from "../../workspace/trust/resumed-words.ts";
import { trustedQuotes } from "../../workspace/trust/trusted-quotes.ts";
import { WithdrawnWords } from "../../workspace/trust/withdrawn-words.ts";
import { namesOfBranch, surroundingsOf, type Workspace } from "../../workspace/workspace.ts";

/** They are erased, since the ledger may forget which records were published, and when. */
async function eraseWithdrawn(workspace: Workspace): Promise<void> {
  const { state, stateKey } = workspace;
  const withdrawn = await WithdrawnWords.read(workspace);
  const wasWithdrawn = ({ at, made_on }: KeptQuote): boolean =>
    [...namesOfBranch(workspace), made_on].some((branch) => withdrawn.hasQuote(branch, at));
  if (!entriesOfQuotes(readQuotes(state, stateKey).quotes).some(([, quote]) => wasWithdrawn(quote))) return;
  await state.locked("work", () => {
    const kept = readQuotes(state, stateKey);
    const quotes = mapQuotes(kept.quotes, (quote) => wasWithdrawn(quote) ? undefined : quote);
    writeQuotes(state, stateKey, { ...kept, quotes }, timestamp(workspace.now()));
  });
}

/** A quotation that would get the record refused goes without its text. */
async function screened(workspace: Workspace, quotes: Quotes): Promise<Quotes> {
  const all = entriesOfQuotes(quotes);
  const hits = await screenEach(all.map(([, { text = "" }]) => text), surroundingsOf(workspace));
  const refused = new Set(all.filter((_, at) => hits[at].length > 0).map(([kind]) => kind));
  return mapQuotes(quotes, ({ text, at, no_room }, kind) => refused.has(kind) ? { at } : { text, at, no_room });
}

/** For a private record of `note`, to the devices with the keys `readers`. None, unless all are this person's own. */
export async function quotesToSend(workspace: WithStore, readers: string[], note: Note): Promise<PrivateMembers> {
  const { trust, config, stateKey } = workspace;
  const areOwn = readers.every((key) => key === trust.ownKey || trust.mine.has(key));
  if (!keepsQuotes(config) || !areOwn || isEnding(note) || note.fields.branch !== stateKey) return {};
  await followTurns(workspace);
  await eraseWithdrawn(workspace);
  const quotes = await trustedQuotes(workspace, new WordsTrust(workspace));
  return entriesOfQuotes(quotes).length > 0 ? { quotes: await screened(workspace, quotes) } : {};
}
