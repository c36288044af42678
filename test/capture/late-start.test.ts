// Cursor does not wait for its start hook, and in the cloud it runs none.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent, ledger } from "../support/agents.ts";
import { handsOffMachines, save } from "../support/saves.ts";
import { settled } from "../support/watcher.ts";
import { body, World } from "../support/world.ts";

const world = new World();
const heard = (printed) => printed && JSON.parse(printed).additional_context;
const isBriefing = (printed) => heard(printed).includes("\n> Write its tests.\n");

function cursorOn(name) {
  const machine = world.clone(name);
  machine.json("handover", { input: body() });
  return new Agent("cursor", machine);
}

const ORDERS = {
  "start prompt tool tool": [0],
  "prompt tool tool stop prompt tool": [1],
  "prompt stop prompt tool tool": [3],
  "tool tool": [0],
  "prompt start tool tool": [1, 2],
};

for (const [order, briefed] of Object.entries(ORDERS)) {
  test(`${order}: one session is opened, and briefed at event ${briefed.join(" and ")}`, () => {
    const agent = cursorOn(order.replaceAll(" ", "-"));
    const printed = order.split(" ").map((at) => agent.send(at));
    assert.equal(printed.flatMap((text, at) => text ? at : []), briefed);
    assert.ok(briefed.every((at) => isBriefing(printed[at])));
    assert.is(ledger(agent.machine, "session.started").length, 1);
    assert.is(agent.machine.json("doctor").healthy, true);
  });
}

test("of the hooks of tools that run side by side, one gives the briefing", async () => {
  const agent = cursorOn("parallel");
  const call = () => agent.machine.start(agent.arguments("tool"), { input: agent.payload("tool") });
  const runs = await Promise.all([call(), call(), call()]);
  assert.equal(runs.map(({ stdout }) => isBriefing(stdout)).sort(), [false, false, true]);
});

test("a conversation that is taken up after its end is briefed again, and a subagent is not", () => {
  const agent = cursorOn("again");
  agent.send("start");
  assert.is(new Agent("cursor", agent.machine, "child").send("tool"), "");
  assert.is(["end", "stop", "tool", "prompt"].map((at) => agent.send(at)).join(""), "");
  assert.ok(isBriefing(agent.send("tool")));
  assert.is(ledger(agent.machine, "session.started").length, 2);
});

for (const order of ["prompt tool tool", "prompt start tool"]) {
  test(`Copilot CLI, first seen by the user's hooks at a prompt that it does not hear: ${order}`, () => {
    const machine = world.clone(`copilot-${order.replaceAll(" ", "-")}`);
    machine.json("setup --provider copilot");
    const agent = new Agent("copilot", machine);
    const printed = order.split(" ").map((at) =>
      machine.run(`${agent.arguments(at)} --if-set-up`, { input: agent.payload(at) }).stdout
    );
    assert.equal(printed.flatMap((text, at) => text.includes("Majordomus briefing") ? at : []), [1]);
  });
}

test("Copilot CLI, whose start runs beside its first prompt, is started and briefed once", async () => {
  const machine = world.clone("copilot-together");
  machine.json("setup --provider copilot");
  for (let round = 1; round <= 8; round++) {
    const agent = new Agent("copilot", machine, `together-${round}`);
    const hook = (at) => machine.start(`${agent.arguments(at)} --if-set-up`, { input: agent.payload(at) });
    const runs = [...await Promise.all([hook("prompt"), hook("start")]), await hook("tool"), await hook("end")];
    assert.equal(runs.map(({ stdout }) => stdout.includes("Majordomus briefing")), [false, true, false, false]);
    const starts = ledger(machine, "provider.event.received").filter(({ provider_event }) =>
      provider_event === "start"
    );
    assert.is(starts.length, round);
  }
});

test("the edit of the tool that is seen first is in the handover", () => {
  const agent = cursorOn("edit");
  agent.machine.write("rounding.ts", "half");
  agent.send("tool");
  agent.send("end");
  assert.match(agent.machine.read(ledger(agent.machine, "task.handed_over")[1].handover_path), "rounding.ts");
});

test("a policy against briefings holds for a late one", () => {
  const agent = cursorOn("off");
  agent.machine.write(".ai/repo/policy.yaml", "session:\n  briefing_on_start: false\n");
  assert.is(agent.send("prompt") + agent.send("tool"), "");
});

for (const first of [["prompt"], ["start", "prompt"]]) {
  test(`with hands-off, ${first.join(" racing ")} brings the code, and the model is told`, async () => {
    const [, laptop, desk] = handsOffMachines("laptop", "desk");
    save(laptop, { "rounding.ts": "half\n" });
    const agent = new Agent("cursor", desk);
    const runs = await Promise.all(first.map((at) => desk.start(agent.arguments(at), { input: agent.payload(at) })));
    settled(desk);
    const told = [...runs.map(({ stdout }) => stdout), agent.send("tool")].map(heard).join("\n");
    settled(desk);
    // A busy machine may be too slow for the hook's wait, and the code then waits for a command.
    if (told.includes("The remote is slow")) return assert.match(told, "Majordomus briefing");
    assert.is(desk.read("rounding.ts"), "half\n");
    assert.match(told, "put into this checkout just now");
  });
}

test("with hands-off, no code is taken under a session that is first seen in mid-turn", () => {
  const [, laptop, desk] = handsOffMachines("laptop", "desk");
  save(laptop, { "rounding.ts": "half\n" });
  const agent = new Agent("cursor", desk);
  const first = agent.send("tool");
  settled(desk);
  assert.match(heard(first) + heard(agent.send("tool")), "already at work");
  settled(desk);
  assert.is(desk.git("status", "--porcelain", "rounding.ts"), "");
});

test.run();
