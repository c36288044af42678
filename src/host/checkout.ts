import { Failure } from "../core/failure.ts";
import { type Place, readPlace, type Repository } from "./git/repository.ts";
import { StateDirectory } from "./state/directory.ts";

/** How state files spell a missing branch and a missing commit. */
export const DETACHED = "DETACHED";
export const NO_COMMIT = "NONE";

/** A working tree, where its HEAD was when the command began, and its local state. */
export interface Checkout extends Repository, Place {
  top: string;
  state: StateDirectory;
}

export async function openCheckout(repository: Repository): Promise<Checkout> {
  const { git, top } = repository;
  if (top === undefined) {
    const message = "This command needs a working tree, and there is none here. Go to a checkout, or pass --repo DIR.";
    throw new Failure("missing", "no_working_tree", message);
  }
  const [place, tracked] = await Promise.all([
    repository.opened ?? readPlace(git),
    git.text(["ls-files", "-z", "--", ":(icase).ai"]),
  ]);
  return { ...repository, ...place, top, state: new StateDirectory(top, tracked.split("\0")) };
}
