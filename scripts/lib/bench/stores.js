import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { ROOT } from "../../../test/support/shared.ts";
import { identityOf, manyFiles, writeStore } from "../../../test/support/stores.ts";
import { BUNDLE, World } from "../../../test/support/world.ts";

/** Deno's own program, without the npm package's launcher, which would start Node first. */
const DENO = join(dirname(realpathSync(join(ROOT, "node_modules", ".bin", "deno"))), "deno");

export const ON_NODE = [process.execPath, BUNDLE];
export const ON_DENO = [DENO, "run", "-A", "--no-config", "--no-check", BUNDLE];

/** A clone whose store holds `manyFiles(shape)`, each passed through `alter`. */
export function cloneWithStore(shape, alter = (file) => file) {
  const world = new World();
  const machine = world.clone("bench");
  const repository = identityOf(machine);
  const files = manyFiles(repository, { ...shape, head: machine.git("rev-parse", "HEAD") }).map(alter);
  writeStore(machine, files);
  return { world, machine, repository };
}
