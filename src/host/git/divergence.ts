import type { Divergence } from "../../core/briefing/facts.ts";
import { type Checkout, DETACHED, NO_COMMIT } from "../checkout.ts";
import { isAncestor } from "./repository.ts";

/** How the place that a state file recorded, as it spells it, relates to where the checkout is now. */
export async function divergenceOf(
  checkout: Checkout,
  { branch = DETACHED, head = NO_COMMIT }: { branch?: string; head?: string },
): Promise<Divergence> {
  if (branch !== (checkout.branch ?? DETACHED)) return "different_context";
  if (head === (checkout.head ?? NO_COMMIT) || head === checkout.rebasedFrom) return "exact";
  // Every history grows out of the branch that had no commit yet.
  if (head === NO_COMMIT) return "advanced";
  // Until a rebase ends, the branch still has its old commits.
  const tip = checkout.rebasedFrom ?? checkout.head;
  const isBehind = tip && /^[0-9a-f]{7,64}$/.test(head) && await isAncestor(checkout.git, head, tip);
  return isBehind ? "advanced" : "diverged";
}
