// What local state knows of private work, so that a hook need not open the store to learn of it.
import { join } from "node:path";
import { type Checkout, isOnBranch } from "../../host/checkout.ts";
import { createFile, exists } from "../../host/files.ts";
import type { Repository } from "../../host/git/repository.ts";
import { isStoreReadOnly } from "../../host/sandbox.ts";
import { ledgerLines } from "./ledger-archive.ts";
import { entriesHolding, hasEntryOfType } from "./ledger.ts";

const FILE = "private";
const TEXT = "This clone has had private work, so all that it publishes is encrypted.\n";

export const hasHadPrivateWork = (repository: Repository, checkout?: Checkout): boolean =>
  exists(join(repository.ownDirectory, FILE)) || checkout?.state.read(FILE) !== undefined;

/** An agent's sandbox can write only in the checkout. */
export function notePrivateWork(checkout: Checkout): void {
  const path = join(checkout.ownDirectory, FILE);
  if (exists(path)) return;
  if (isStoreReadOnly(checkout)) checkout.state.create(FILE, TEXT);
  else createFile(path, TEXT);
}

export function isOnPrivateLine(checkout: Checkout): boolean {
  const { state } = checkout;
  const entries = hasEntryOfType(state, "ledger.rotated")
    ? [...ledgerLines(state)].flatMap(({ entry }) => entry ?? [])
    : [...entriesHolding(state, "\"private_line\"")];
  return entries.some((entry) => entry.private_line === true && isOnBranch(checkout, entry));
}
