// Reading someone else's private work does not make a clone private. It makes private the branch that it was resumed on.
import { type Checkout, isOnBranch } from "../checkout.ts";
import { ledgerLines } from "./ledger-archive.ts";
import { entriesHolding, hasEntryOfType } from "./ledger.ts";

export function isOnPrivateLine(checkout: Checkout): boolean {
  const { state } = checkout;
  const entries = hasEntryOfType(state, "ledger.rotated")
    ? [...ledgerLines(state)].flatMap(({ entry }) => entry ?? [])
    : [...entriesHolding(state, "\"private_line\"")];
  return entries.some((entry) => entry.private_line === true && isOnBranch(checkout, entry));
}
