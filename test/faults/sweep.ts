// Kills a command at each of its writes in turn, from the same beginning every time.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as assert from "uvu/assert";
import { ROOT } from "../support/shared.ts";
import { BUNDLE } from "../support/world.ts";

/** The run that dies is always Node's, whose modules can be wrapped. `afterwards` recovers on the tests' runtime. */
export function killAtEachWrite(world, machine, command, afterwards) {
  const copy = (from, to) => assert.is(machine.exec(["cp", "-a", from, to], { cwd: "/" }).status, 0);
  const saved = `${world.root}.saved`;
  copy(world.root, saved);
  for (let step = 1;; step++) {
    const mortal = ["node", "--import", join(ROOT, "test/faults/mortal.js"), BUNDLE, ...command.split(" ")];
    const { status, stderr } = machine.exec(mortal, { env: { DIE_AT: String(step) } });
    if (status === 0) return assert.ok(step > 5, "it was hardly ever killed");
    assert.ok(status === null || status === 137, stderr);
    try {
      afterwards();
    } catch (error) {
      throw Object.assign(error, { message: `killed at write ${step}: ${error.message}` });
    }
    rmSync(world.root, { recursive: true });
    copy(saved, world.root);
  }
}
