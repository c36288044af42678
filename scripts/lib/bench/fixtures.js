// The large stores and working trees that the benchmark runs on.
import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import * as assert from "uvu/assert";
import { ROOT } from "../../../test/support/shared.ts";
import { identityOf, manyFiles, writeStore } from "../../../test/support/stores.ts";
import { BUNDLE, World } from "../../../test/support/world.ts";

/** Deno's own program, without the npm package's launcher, which would start Node first. */
const DENO = join(dirname(realpathSync(join(ROOT, "node_modules", ".bin", "deno"))), "deno");

export const ON_NODE = [process.execPath, BUNDLE];
export const ON_DENO = [DENO, "run", "-A", "--no-config", "--no-check", join(ROOT, "dist", "majordomus.js")];

/** A clone whose store holds `manyFiles(shape)`, each passed through `alter`. */
export function cloneWithStore(shape, alter = (file) => file) {
  const world = new World();
  const machine = world.clone("bench");
  const repository = identityOf(machine);
  const files = manyFiles(repository, { ...shape, head: machine.git("rev-parse", "HEAD") }).map(alter);
  writeStore(machine, files);
  return { world, machine, repository };
}

export const pathOf = (at) => `src/part${at % 499}/module${at}.js`;

/** A remote whose `main` has `count` files, each at `pathOf` its number and holding `textOf` it. */
export function worldWithFiles(count, textOf) {
  const world = new World();
  const files = Array.from({ length: count }, (_, at) => [pathOf(at), textOf(at)])
    .map(([path, text]) => `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`);
  const opening = "commit refs/heads/main\ncommitter t <t@example.com> 0 +0000\ndata 0\nfrom refs/heads/main^0\n";
  assert.is(world.remote.exec(["git", "fast-import", "--quiet"], { input: opening + files.join("") }).status, 0);
  return world;
}
