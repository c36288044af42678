// The carried code that the last sync found waiting, as a briefing shows it.
import type { WaitingCode } from "../../core/briefing/facts.ts";
import type { ContinuityState } from "../../host/state/continuity.ts";
import type { NoteTrust } from "../../host/trust/notes.ts";

/** This branch's comes first. Its signers are judged again, since a fetch may have changed who is trusted. */
export async function waitingCodeNow(
  state: ContinuityState,
  branch: string | undefined,
  trust: NoteTrust,
): Promise<WaitingCode[]> {
  const saved = (state.code ?? []).filter((code) => !code.carried_here || code.branch === branch);
  const rank = (code: WaitingCode): number => code.carried_here ? 2 : Number(code.branch !== branch);
  return (await trust.stillCounting(saved))
    .map((code) => ({ ...code, is_default: branch !== undefined && code.default_on === branch }))
    .sort((a, b) => rank(a) - rank(b));
}
