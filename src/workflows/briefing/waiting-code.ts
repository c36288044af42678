// The carried code that the last sync found waiting, as a briefing shows it.
import type { WaitingCode } from "../../core/briefing/facts.ts";
import type { Checkout } from "../../host/checkout.ts";
import { readContinuity } from "../../host/state/continuity.ts";
import type { NoteTrust } from "../../host/trust/notes.ts";

/** This branch's comes first. Its signers are judged again, since a fetch may have changed who is trusted. */
export async function waitingCodeNow({ state, branch }: Checkout, trust: NoteTrust): Promise<WaitingCode[]> {
  const saved = (readContinuity(state).code ?? []).filter((code) => !code.carried_here || code.branch === branch);
  const verdicts = await Promise.all(saved.map(({ record, node, own }) => trust.ofRecord(record, node, own)));
  const rank = (code: WaitingCode): number => code.carried_here ? 2 : Number(code.branch !== branch);
  return saved.filter((_, at) => !verdicts[at].withheld)
    .map((code) => ({ ...code, is_default: branch !== undefined && code.default_on === branch }))
    .sort((a, b) => rank(a) - rank(b));
}
