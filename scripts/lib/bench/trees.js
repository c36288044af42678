import * as assert from "uvu/assert";
import { World } from "../../../test/support/world.ts";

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
