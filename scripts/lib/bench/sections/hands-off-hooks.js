// What an agent waits for in a clone with hands-off on. The watcher is real, and each hook runs while it rests.
import * as assert from "uvu/assert";
import { Agent } from "../../../../test/support/agents.ts";
import { answered, settled } from "../../../../test/support/watcher.ts";
import { body, World } from "../../../../test/support/world.ts";
import { setUpHandsOff } from "../hands-off.js";
import { againstBare, BARE } from "../runtimes.js";
import { bareNode } from "../timing.js";

function hooks(useNode) {
  const world = new World();
  const [laptop, desktop] = [world.clone("laptop"), world.clone("desktop")];
  useNode(laptop, desktop);
  setUpHandsOff(laptop, desktop);
  laptop.json("leave", { input: body() });
  const agent = new Agent("claude-code", desktop);
  agent.fill(50_000);
  let edits = 0;
  const edit = () => desktop.write("notes.txt", `${++edits}\n`);
  const silent = (at, changes) => () => assert.is(agent.send(at, changes), "");
  const rested = () => answered(desktop);
  // In the order of a session.
  return {
    [BARE]: { before: () => settled(desktop), run: bareNode(desktop) },
    "Start with nothing new, until the briefing": () => assert.match(agent.send("start"), "Write its tests."),
    "Prompt": { before: rested, run: silent("prompt", { prompt: "Make the importer stream its rows." }) },
    "First tool after a save": { before: rested, run: silent("tool") },
    "Tool, with nothing to save": { before: silent("tool"), run: silent("tool") },
    "Tool, with an edit to save": { before: edit, run: silent("tool") },
    "End of a turn, with an edit to save": silent("stop", { last_assistant_message: "It streams them now." }),
    "End of the session": { before: rested, run: silent("end") },
  };
}

export default ({ runs }) => againstBare("With hands-off on", runs * 3, hooks);
