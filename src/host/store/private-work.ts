// Whether this clone has had private work of its owner's. The store shows that too, but a hook does not open the store,
// and a `--private` that was refused never reached it. Only the file's presence counts, so it cannot be damaged.
import { join } from "node:path";
import type { Checkout } from "../checkout.ts";
import { createFile, exists } from "../files.ts";
import type { Repository } from "../git/repository.ts";
import { isStoreReadOnly } from "../sandbox.ts";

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
