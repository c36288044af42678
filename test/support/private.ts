// Paired devices, and a search of everything that a repository holds.
import { World } from "./world.ts";

/** Clones of one remote with labelled keys. The first `paired` of them trust each other as one person's. */
export function devices(paired, ...names) {
  const world = new World();
  const machines = names.map((name) => {
    const machine = world.clone(name);
    machine.json(`continuity device --label ${name}`);
    const { code, public_key } = machine.json("pair");
    return Object.assign(machine, { code, key: public_key });
  });
  const own = machines.slice(0, paired);
  for (const machine of own) for (const other of own) if (other !== machine) machine.json(["pair", other.code]);
  return [world, ...machines];
}

/** The content of every object, reachable or not. A carried pack is compressed, so its header stands for it. */
export const everyObject = (machine) => machine.exec(["git", "cat-file", "--batch-all-objects", "--batch"]).stdout;
