// What every real client must show.
import * as assert from "uvu/assert";
import { ledger } from "../support/agents.ts";
import { body, World } from "../support/world.ts";
import { converse } from "./clients.ts";

const times = (request, pattern) => request.match(new RegExp(pattern, "g"))?.length ?? 0;
const TOOL = "majordomus_continuity_plan";
const REQUEST = "% full, and this project asks";

export function installed(name, flags = "", world = new World(), label = "a") {
  const machine = world.clone(label);
  machine.json(`capture install --provider ${name}${flags}`);
  return machine;
}

/** The handover command as the request spells it, filled in as a model would. */
export function handoverIn(request, next) {
  const [, command] = /([^\s`]+ handover) --objective/.exec(request);
  return `${command} --objective "Ship the importer." --state "Half done." --next "${next}"`;
}

export async function briefsAndHandsOver(name, files = name) {
  const machine = installed(files);
  machine.commit();
  machine.json("handover", { input: body("The parser is done.", "Cover the credit notes.") });
  // A client may begin before its MCP servers have started, so the model works on until it is offered our tools.
  const isDone = (request, number) => number > 1 && request.includes(TOOL) || number > 30;
  const requests = await converse(name, machine, (...sent) => isDone(...sent) ? {} : { command: "touch credit.ts" });
  assert.ok(requests.at(-1).includes(TOOL), "the MCP server's tools are offered to the model");
  assert.is(times(requests[0], "Cover the credit notes"), 1);
  const [, derived, ...more] = ledger(machine, "task.handed_over");
  assert.match(machine.read(derived.handover_path), "credit.ts");
  assert.equal([more, ledger(machine, "task.checkpoint"), ledger(machine, "provider.event.failed")], [[], [], []]);
  assert.equal(ledger(machine, "session.started").map(({ provider }) => provider), [name]);
  assert.is(machine.json("capture status").agents.find(({ provider }) => provider === name).last_event.event, "end");
}

/** The model works on with a window of `tokens`, and does as it is asked. With `tools` false it only talks. */
export async function asksOnce(name, tokens, tools = true) {
  const machine = installed(name, " --ask-before-full");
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

export async function checkpointsOnCompaction(name, tokens) {
  const machine = installed(name);
  await converse(
    name,
    machine,
    (_, number) => number < 4 ? { command: `touch step${number}.ts`, tokens: number === 3 ? tokens : 1000 } : {},
  );
  assert.match(machine.read(ledger(machine, "task.checkpoint")[0].checkpoint_path), "step3.ts");
}
