// Clones that are set up, and the list of their work as a person sees it from outside any repository.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import * as assert from "uvu/assert";
import { putOnPath } from "./terminal.ts";
import { body } from "./world.ts";

export function enlist(machine) {
  machine.json("setup --provider claude-code");
  return machine;
}

/** A clone of another world's remote on the same machine. */
export function cloneBeside(machine, world, name) {
  const clone = machine.at(join(machine.dir, "..", name));
  mkdirSync(clone.dir);
  clone.git("clone", "-q", `file://${world.remote.dir}`, ".");
  return enlist(clone);
}

export const allStatus = (machine, options?) => machine.json("status --all", { cwd: machine.home, ...options });

export const allText = (machine, options?) => machine.run("status --all", { cwd: machine.home, ...options }).stdout;

export const branchesOf = (work = []) => work.map(({ branch }) => branch).sort();

export const listed = (machine) => branchesOf(allStatus(machine).work);

/** Makes a branch from main with one commit, and runs a command there with a handover that names it. */
export function begin(machine, branch, command = "handover", options = {}) {
  machine.git("switch", "-q", "-c", branch, "main");
  machine.commit({ [`${branch}.txt`]: branch });
  if (command.startsWith("leave") && !command.includes("--carry")) machine.git("push", "-q", "-u", "origin", branch);
  return machine.json(command, { input: body("Begun.", `Finish ${branch}.`, `Build ${branch}.`), ...options });
}

/** Pastes a command of the list in the home folder. Gives the machine in the folder where that leaves the shell. */
export function goOn(machine, branch, choice = 0) {
  const { command } = allStatus(machine).work.find((work) => work.branch === branch).choices[choice];
  assert.ok(allText(machine).split("\n").some((row) => row.trim() === command), "the command has a line to itself");
  if (!machine.isOnPath) Object.assign(putOnPath(machine), { isOnPath: true });
  const { status, stdout, stderr } = machine.exec(["sh", "-c", `${command} && echo && pwd`], { cwd: machine.home });
  assert.is(status, 0, `${command}\n${stdout}${stderr}`);
  return machine.at(stdout.trimEnd().split("\n").at(-1));
}

export function assertCanGoOn(there, branch, next = `Finish ${branch}.`) {
  const { handover, branch: now } = there.json("status");
  assert.equal([now, handover?.next_action], [branch, next]);
  assert.is(there.read(`${branch}.txt`), branch);
}
