// What every real client must show.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import * as assert from "uvu/assert";
import { providerNamed } from "../../src/agents/index.ts";
import { withoutServer } from "../../src/agents/settings/server.ts";
import { ledger } from "../support/agents.ts";
import { drawing } from "../support/corpus/drawing.ts";
import { pairUp } from "../support/private.ts";
import { keepQuotes, quotesOn } from "../support/quotes.ts";
import { savesOn, storeOf } from "../support/saves.ts";
import { body, World } from "../support/world.ts";
import { converse, providerOf } from "./clients.ts";

const times = (request, pattern) => request.match(new RegExp(pattern, "g"))?.length ?? 0;
const TOOL = "majordomus_done";
export const REQUEST = "% full, and this project asks";

export async function until(holds) {
  for (let tries = 0; !holds(); tries++) {
    assert.ok(tries < 400, `never came true: ${holds}`);
    await pause(300);
  }
}

/** A laptop and a desk, as `setup --hands-off` and pairing leave them. */
export function handsOffPair(onLaptop, onDesk) {
  const world = new World();
  const [laptop, desk] = [world.clone("laptop"), world.clone("desk")];
  laptop.json(`setup --hands-off --provider ${onLaptop} --label laptop`);
  desk.json(`setup --hands-off --provider ${onDesk} --label desk`);
  pairUp(laptop, desk);
  return [world, laptop, desk];
}

/** Whether a record on the remote holds `text`, as `sender` reads its own copy. Nothing is fetched or sent. */
export const remoteHas = ({ remote }, sender, text) =>
  [...savesOn(remote), ...storeOf(remote)].some((id) => sender.run(`continuity show ${id}`).stdout.includes(text));

class LateStart extends Error {}

/** The briefing in a first request. It throws for `inTime` if the start gave up waiting for its fetch. */
export function firstBriefing(request) {
  if (request.includes("The remote is slow")) throw new LateStart("No start waited for its fetch.");
  const [briefing] = /Majordomus briefing[^]*?Before you stop.*/.exec(request) ?? assert.unreachable("no briefing");
  return briefing;
}

/** A start waits only a few seconds, which a busy machine can miss. That is no fault, so the scene is played again. */
export async function inTime(scene, tries = 5) {
  try {
    await scene();
  } catch (error) {
    if (!(error instanceof LateStart) || tries === 1) throw error;
    await inTime(scene, tries - 1);
  }
}

export function installed(name, flags = "", world = new World(), label = "a") {
  const machine = world.clone(label);
  machine.json(`capture install --provider ${providerOf(name)}${flags}`);
  return machine;
}

/** Takes our MCP server out again, so that the agent is told to save with a command. */
export function withoutTools(machine, name) {
  const { wiring } = providerNamed(providerOf(name));
  const rest = withoutServer(wiring, machine.read(wiring.serverFile));
  if (rest === undefined) rmSync(machine.path(wiring.serverFile));
  else machine.write(wiring.serverFile, rest);
  return machine;
}

/** The handover command as the request spells it, filled in as a model would. */
export function handoverIn(request, next) {
  const [, command] = /([^\s`]+ handover) --objective/.exec(request);
  return `${command} --objective "Ship the importer." --state "Half done." --next "${next}"`;
}

export async function briefsAndHandsOver(name, files = name, adapt = undefined) {
  const machine = installed(files);
  adapt?.(machine, name);
  machine.commit();
  machine.json("handover", { input: body("The parser is done.", "Cover the credit notes.") });
  // A client may begin before its MCP servers have started, so the model works on until it is offered our tools.
  const isDone = (request, number) => number > 1 && request.includes(TOOL) || number > 30;
  const requests = await converse(name, machine, (...sent) => isDone(...sent) ? {} : { command: "touch credit.ts" });
  assert.ok(requests.at(-1).includes(TOOL), "the MCP server's tools are offered to the model");
  assert.not.match(requests.at(-1), "majordomus_continuity_plan");
  assert.is(times(requests[0], "Cover the credit notes"), 1);
  assert.match(requests[0], name === "gemini" ? "\n| Cover the credit notes" : "\n> Cover the credit notes");
  const way = files.includes(name) ? "save a handover with the majordomus_handover tool" : "handover --objective";
  assert.match(requests[0], way);
  const [, derived, ...more] = ledger(machine, "task.handed_over");
  assert.match(machine.read(derived.handover_path), "credit.ts");
  assert.equal([more, ledger(machine, "task.checkpoint"), ledger(machine, "provider.event.failed")], [[], [], []]);
  assert.equal(ledger(machine, "session.started").map(({ provider }) => provider), [providerOf(name)]);
  const { agents } = machine.json("capture status");
  assert.is(agents.find(({ provider }) => provider === providerOf(name)).last_event.event, "end");
}

/** What the client gives its hooks of the request and the reply is kept, on the branch that the turn makes. */
export async function keepsItsWords(name, { request = (typed) => typed, hasReply = true } = {}) {
  const [prompt, text] = ["Round VAT on credit notes", "Half done. Next, cover refunds."];
  const machine = keepQuotes(installed(name, " --local"));
  // No hook then starts a sync that would outlive the test.
  machine.env.CODEX_SANDBOX_NETWORK_DISABLED = "1";
  await converse(name, machine, (_, number) => {
    // Codex's sandbox would refuse the model's own command.
    if (number === 1) machine.git("switch", "-qc", "feat");
    return number === 1 ? { command: "touch vat.ts" } : { text };
  }, { prompt });
  assert.equal(quotesOn(machine), { first_request: request(prompt), ...hasReply && { reply: text } });
  machine.git("switch", "-q", "main");
  assert.equal(quotesOn(machine), {});
}

/** The model works on with a window of `tokens`, and does as it is asked. With `tools` false it only talks. */
export async function asksOnce(name, tokens, tools = true) {
  const machine = withoutTools(installed(name, " --ask-before-full"), name);
  let written = false;
  const requests = await converse(name, machine, (request, number) => {
    const asked = request.indexOf(REQUEST);
    if (asked < 0 || written) return { tokens, command: tools && number < 5 ? `echo step ${number}` : undefined };
    written = true;
    return { tokens, command: handoverIn(request.slice(asked), "Finish the rounding.") };
  });
  assert.equal([times(requests[0], REQUEST), times(requests.at(-1), REQUEST)], [0, 1]);
  const [authored] = ledger(machine, "task.handed_over");
  assert.match(machine.read(authored.handover_path), "# Next Action\nFinish the rounding.");
  assert.is(authored.session, ledger(machine, "session.started")[0].session);
}

const STEPS = [
  ["Parse the header", "completed"],
  ["Round the credit notes", "in_progress"],
  ["Write the manual", "pending"],
];

/** The calls with which each client's model makes that list. */
export const LIST_CALLS = {
  "claude-code": [
    ...STEPS.map(([subject]) => ({ own: "TaskCreate", input: { subject, description: "A private thought." } })),
    ...STEPS.slice(0, 2).map(([, status], at) => ({ own: "TaskUpdate", input: { taskId: `${at + 1}`, status } })),
  ],
  codex: [{ own: "update_plan", input: { plan: STEPS.map(([step, status]) => ({ step, status })) } }],
  gemini: [{ own: "write_todos", input: { todos: STEPS.map(([description, status]) => ({ description, status })) } }],
  opencode: [{
    own: "todowrite",
    input: { todos: STEPS.map(([content, status]) => ({ content, status, priority: "high" })) },
  }],
};

export const OPEN_STEPS = /1\. Round the credit notes \(in progress\)\n\W*2\. Write the manual/;

export async function handsOverItsList(name) {
  const machine = installed(name);
  await converse(name, machine, (_, number) => LIST_CALLS[providerOf(name)][number - 1] ?? {});
  const { body, next_action } = machine.json("handover --resolve").handover;
  assert.match(next_action, OPEN_STEPS);
  assert.match(body, "Finished steps:\n- Parse the header\n");
}

export async function checkpointsOnCompaction(name, tokens) {
  const machine = installed(name);
  await converse(
    name,
    machine,
    (_, number) => number < 4 ? { command: `touch step${number}.ts`, tokens: number === 3 ? tokens : 1000 } : {},
  );
  assert.match(machine.read(ledger(machine, "task.checkpoint")[0].checkpoint_path), "step3.ts");
}

/** The model leaves through MCP twice: with a password from the agent's environment, then without. */
export async function keepsItsPassword(name, flags) {
  const world = new World();
  const machine = installed(name, "", world);
  const password = drawing(3).alnum(10).toLowerCase();
  Object.assign(machine.env, { DB_PASSWORD: password, XDG_STATE_HOME: join(machine.home, "state") });
  const states = [`Got in with ${password} at last.`, "Got in at last."];
  const requests = await converse(name, machine, (request, number) => {
    if (!request.includes(TOOL)) return number > 30 ? {} : { command: "true" };
    const state = states.shift();
    return state ? { tool: "majordomus_leave", input: { objective: "Ship it.", state, next: "Test it." } } : {};
  }, { flags });
  assert.match(requests.at(-1), "holds the value of DB_PASSWORD in a coding agent's environment");
  assert.is(ledger(machine, "continuity.published").length, 1);
  assert.match(world.remote.git("for-each-ref"), "majordomus");
  assert.not(existsSync(join(machine.home, ".local/state/majordomus")), "there is no second device key");
}
