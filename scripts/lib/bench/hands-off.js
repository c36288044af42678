// Paired devices with hands-off on, for the sections that measure autosaves.
import { pairUp } from "../../../test/support/private.ts";

export function setUpHandsOff(...machines) {
  for (const [at, machine] of machines.entries()) {
    machine.json(`setup --hands-off --provider claude-code --label device${at}`);
  }
  pairUp(...machines);
}
