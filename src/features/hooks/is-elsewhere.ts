// Finds, with no git and little code, that a user's hook has run outside every clone that is set up.
import { providerNamed, sender } from "../../agents/index.ts";
import type { Variables } from "../../host/git/variables.ts";
import { readSessionPlaces } from "../../host/session-places.ts";
import { isInSetUpClone } from "../../host/set-up-clones.ts";

/** In any doubt the whole hook runs. */
export function isElsewhere(named: string, text: string, variables: Variables): boolean {
  try {
    const payload = JSON.parse(text);
    const provider = sender(providerNamed(named), payload);
    const { session, folder = "." } = provider.read(payload);
    return !isInSetUpClone(folder, variables) && !readSessionPlaces(variables, `${provider.name} ${session}`);
  } catch {
    return false;
  }
}
