// The programs that the benchmark compares with this build on this Node: a newer Node, and the last release.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import process from "node:process";
import { BUNDLE, temporaryFolder } from "../../../test/support/world.ts";
import { condaPrograms } from "../conda.js";
import { duration, paired, table, times } from "./timing.js";

const CURRENT_LTS = 26;
export const RELEASE = "721a68b";

export const ltsNode = () => join(condaPrograms(`nodejs=${CURRENT_LTS}`), "node");

/** Calls `measure` for each Node in turn, and gives what it found by that Node's name. */
export async function onEachNode(measure) {
  const use = (node) => (...machines) => machines.forEach((machine) => machine.command = [node, BUNDLE]);
  return {
    [`Node ${parseInt(process.versions.node)}`]: await measure(use(process.execPath)),
    [`Node ${CURRENT_LTS}`]: await measure(use(ltsNode())),
  };
}

export const BARE = "Bare Node, an empty module";

/** A table of the contenders that `contendersOn` gives for each Node. One of them is named `BARE`. */
export async function againstBare(title, runs, contendersOn) {
  let contenders;
  const found = await onEachNode((useNode) => paired(runs, contenders = contendersOn(useNode)));
  const cell = (name) => ({ ms, ratio }) => `${duration(ms(name))}, ${times(ratio(name, BARE))}`;
  const rows = Object.keys(contenders).map((name) => [name, ...Object.values(found).map(cell(name))]);
  return table([title, ...Object.keys(found)], ...rows);
}

export function releasedCommand() {
  const folder = temporaryFolder();
  const archive = execFileSync("git", ["archive", RELEASE, "dist", "package.json"], { maxBuffer: 2 ** 30 });
  execFileSync("tar", ["-x", "-C", folder], { input: archive });
  return [process.execPath, join(folder, "dist", "majordomus.js")];
}
