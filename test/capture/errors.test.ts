// An error that ends a turn of Cursor or Copilot CLI leaves what Claude Code's StopFailure leaves.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent, ledger } from "../support/agents.ts";
import { handsOffMachines, savesOn } from "../support/saves.ts";
import { settled } from "../support/watcher.ts";
import { World } from "../support/world.ts";

const world = new World();
const error = (errorContext, recoverable) => ({
  errorContext,
  recoverable,
  error: { name: "Error", message: "a private error" },
  stopReason: undefined,
  transcriptPath: undefined,
});

const CASES = [
  ["cursor", { status: "error" }, 1],
  ["cursor", { status: "aborted" }, 0],
  ["copilot", error("model_call", true), 1],
  ["copilot", error("system", false), 1],
  ["copilot", error("system", true), 0],
  ["copilot", error("tool_execution", false), 0],
];

CASES.forEach(([name, changes, handovers], at) => {
  const what = changes.status ?? `${changes.errorContext}, ${changes.recoverable ? "" : "un"}recoverable`;
  test(`${name}: ${what}, sent twice, leaves ${handovers ? "one" : "no"} handover`, () => {
    const machine = world.clone(`error-${at}`);
    const agent = new Agent(name, machine);
    agent.send("start");
    machine.write("rounding.ts", "half");
    assert.is(agent.send("stop", changes) + agent.send("stop", changes), "");
    const written = ledger(machine, "task.handed_over").map(({ handover_path }) => machine.read(handover_path));
    assert.equal(written.map((text) => text.includes("rounding.ts")), Array(handovers).fill(true));
    assert.equal(ledger(machine, "session.closed"), []);
    assert.is(machine.exec(["grep", "-r", "a private", ".ai"]).status, 1);
  });
});

for (const [name, changes] of CASES.filter(([, , handovers]) => handovers).slice(0, 2)) {
  test(`${name}: with hands-off the error sends a save, with its code`, () => {
    const [{ remote }, laptop, desk] = handsOffMachines("laptop", "desk");
    const agent = new Agent(name, laptop);
    agent.send("start");
    settled(laptop);
    laptop.write("rounding.ts", "half");
    agent.send("stop", changes);
    settled(laptop);
    assert.is(savesOn(remote).length, 1);
    desk.json("arrive --take");
    assert.is(desk.read("rounding.ts"), "half");
  });
}

test.run();
