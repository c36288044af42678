// What one plugin must show in both versions of OpenCode.
import * as assert from "uvu/assert";
import { ledger } from "../support/agents.ts";
import { converse } from "./clients.ts";
import {
  asksOnce,
  briefsAndHandsOver,
  handsOverItsList,
  installed,
  keepsItsWords,
  LIST_CALLS,
  OPEN_STEPS,
} from "./scenes.ts";

export const briefingsIn = (request) => request.match(/Majordomus briefing/g)?.length ?? 0;

const SUMMARY = "## Objective\n- Go on.";

/** `subagent` is the client's tool that starts one. */
export function openCodeScenes(test, name, subagent) {
  test("the briefing reaches the model, and the end leaves a handover", () => briefsAndHandsOver(name));
  // `opencode run` puts quotation marks around an argument with spaces.
  test("the request and the reply are quoted", () => keepsItsWords(name, { request: (typed) => `"${typed}"` }));
  test("its to-do list becomes the handover", () => handsOverItsList(name));
  test("a full window brings one request during a long turn", () => asksOnce(name, 150_000));

  test("a compaction leaves a checkpoint, which the next briefing shows", async () => {
    const machine = installed(name);
    const requests = await converse(name, machine, (_, number) => {
      return number < 3
        ? { command: `touch step${number}.ts`, tokens: number === 2 ? 195_000 : 1000 }
        : { text: SUMMARY };
    });
    assert.match(machine.read(ledger(machine, "task.checkpoint")[0].checkpoint_path), "step2.ts");
    assert.is(briefingsIn(requests.at(-1)), 1);
    assert.match(requests.at(-1), /Majordomus briefing[^]*step2\.ts[^]*Before you stop/);
  });

  test("a subagent is told nothing, and a turn that fails leaves its list", async () => {
    const machine = installed(name);
    const errand = { agent: "general", subagent_type: "general", description: "Look", prompt: "Look around." };
    const answers = [{ own: subagent, input: errand }, { text: "Nothing there." }, ...LIST_CALLS.opencode];
    const answer = (_, number) => answers[number - 1] ?? { refused: true };
    const requests = await converse(name, machine, answer, { exit: 1 });
    assert.equal(requests.slice(0, 3).map(briefingsIn), [1, 0, 1]);
    assert.is(ledger(machine, "session.started").length, 1);
    assert.match(machine.json("handover --resolve").handover.next_action, OPEN_STEPS);
  });
}
