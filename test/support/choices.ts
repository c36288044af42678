// Asks every surface how the work stands, and pastes what they advise.
import * as assert from "uvu/assert";
import { putOnPath } from "./terminal.ts";

/** How the work stands by `status`, once the page's source, the plan and the briefing have been held to agree. */
export function agreed(machine) {
  const { standing } = machine.json("status");
  assert.equal(machine.json("continuity status").standing, standing);
  const all = [standing.current ?? [], standing.waiting].flat();
  for (const one of all) assert.equal(machine.run(`continuity plan --json --record ${one.record}`).json.standing, one);
  const briefing = machine.run("context").stdout.split("\n").map((line) => line.trim());
  for (const { command } of standing.choices) {
    assert.ok(briefing.includes(command), `${command}\n${briefing.join("\n")}`);
  }
  return standing;
}

export const kinds = ({ choices }) => choices.map((choice) => choice.do);

/** Runs the choice of that kind in a shell, and gives what it prints. */
export function choose(machine, { choices }, kind, record) {
  const { command } = choices.find((choice) => choice.do === kind && (!record || choice.record === record))
    ?? assert.unreachable(`There is no choice to ${kind} among ${JSON.stringify(choices)}`);
  if (!machine.isOnPath) Object.assign(putOnPath(machine), { isOnPath: true });
  const { status, stdout, stderr } = machine.exec(["sh", "-c", command]);
  assert.is(status, 0, `${command}\n${stdout}${stderr}`);
  return stdout;
}

export function synced(machine) {
  machine.json("sync");
  return agreed(machine);
}
