// The commands that a person types each day, between two paired machines, against a bare start of Node.
import * as assert from "uvu/assert";
import { pairUp } from "../../../../test/support/private.ts";
import { body, World } from "../../../../test/support/world.ts";
import { setUpHandsOff } from "../hands-off.js";
import { onEachNode } from "../runtimes.js";
import { bareNode, duration, paired, table, times } from "../timing.js";

/** By mode, how its machines are set up, and the flags of its `leave`. */
const MODES = { "plain": [pairUp], "private": [pairUp, "--private"], "hands-off": [setUpHandsOff] };

function commandsOf(mode, useNode) {
  const [setUp, ...flags] = MODES[mode];
  const world = new World();
  const [laptop, desktop] = [world.clone("laptop"), world.clone("desktop")];
  useNode(laptop, desktop);
  setUp(laptop, desktop);
  let step = 0;
  const leave = () => laptop.json(["leave", ...flags], { input: body(`Step ${++step}.`) });
  // In this order, each `arrive` finds the one record that `leave` has just sent.
  return {
    bare: bareNode(laptop),
    [`leave ${mode}`]: () => assert.is(leave().sync.published, 1),
    [`arrive ${mode}`]: () => assert.ok(desktop.json("arrive").resumed),
    [`status ${mode}`]: () => assert.ok(desktop.json("status").handover),
    [`sync ${mode}`]: () => assert.is(desktop.json("sync").action, "none"),
  };
}

const TITLES = { status: "`status`", leave: "`leave`", arrive: "`arrive`, one record", sync: "`sync`, idle" };

export default async function({ runs }) {
  const modes = Object.keys(MODES);
  const found = await onEachNode((useNode) =>
    paired(runs * 6, Object.assign({}, ...modes.map((mode) => commandsOf(mode, useNode))))
  );
  const nodes = Object.values(found);
  const row = (command, mode) => {
    const name = `${command} ${mode}`;
    const cells = nodes.map(({ ms, ratio }) => `${duration(ms(name))}, ${times(ratio(name, "bare"))}`);
    return [TITLES[command], mode, ...cells, mode === "plain" ? "" : times(nodes[0].ratio(name, `${command} plain`))];
  };
  return table(
    ["Command", "Mode", ...Object.keys(found), "Of plain"],
    ["Bare Node, an empty module", "", ...nodes.map(({ ms }) => duration(ms("bare"))), ""],
    ...Object.keys(TITLES).flatMap((command) => modes.map((mode) => row(command, mode))),
  );
}
