// Worlds that are built once for a test file, and copied for each test.
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Machine, temporaryFolder, World } from "./world.ts";

/** Git's settings and the product's state hold absolute paths, so `moved` is applied to every file's content. */
function copyFolder(from, to, moved) {
  for (const name of readdirSync(from)) {
    const [source, target] = [join(from, name), join(to, name)];
    const stats = statSync(source);
    if (stats.isDirectory()) {
      mkdirSync(target);
      copyFolder(source, target, name === "objects" ? (content) => content : moved);
    } else writeFileSync(target, moved(readFileSync(source, "latin1")), "latin1");
    chmodSync(target, stats.mode);
  }
}

function copyWorld([world, ...clones]) {
  const root = temporaryFolder();
  const moved = (text) => text.replaceAll(world.root, root);
  copyFolder(world.root, root, moved);
  const movedMachine = (machine) => {
    const { dir, home, env } = new Machine(moved(machine.dir), moved(machine.home));
    return Object.assign(new Machine(), machine, { dir, home, env });
  };
  const copies = clones.map(movedMachine);
  // The index knows each file by its inode and times, and git's plumbing takes a file with others for changed.
  for (const copy of copies) copy.git("update-index", "--refresh");
  return [Object.assign(Object.create(World.prototype), { root, remote: movedMachine(world.remote) }), ...copies];
}

/**
 * `build` gives `[world, ...clones]`, with nothing uncommitted. The function made from it builds once for each list of
 * arguments and gives copies, which share their commits, repository identity and keys. A `new World()` has its own.
 */
export function readyMade(build) {
  const originals = new Map();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!originals.has(key)) originals.set(key, build(...args));
    return copyWorld(originals.get(key));
  };
}
