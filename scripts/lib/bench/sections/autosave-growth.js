// What a month of autosaves leaves behind. It runs as the simulation does: in one process, on a clock of its own, with
// one round for each hook that wakes the watcher.
import { Buffer } from "node:buffer";
import { randomFillSync } from "node:crypto";
import { join } from "node:path";
import * as assert from "uvu/assert";
import { noteTime } from "../../../../test/simulation/file-times.js";
import { Agent } from "../../../../test/support/agents.ts";
import { ROOT } from "../../../../test/support/shared.ts";
import { WarmCommand } from "../../../../test/support/warm-command.ts";
import { temporaryFolder, World } from "../../../../test/support/world.ts";
import { setUpHandsOff } from "../hands-off.js";
import { grouped, table } from "../timing.js";

const DAYS = 20;
/** A busy month has about 5,000 saves. That is 25 runs, too slow to be the default. */
const TURNS_A_DAY_FOR_EACH_RUN = 10;
const DAYS_ON_ONE_DEVICE = 4;
const [HOUR, DAY] = [3_600_000, 86_400_000];

const source = (turn) =>
  Array.from({ length: 60 }, (_, line) => `export const value${line} = ${turn + line};\n`).join("");

function megabytesIn(machine, path) {
  const { stdout } = machine.exec(["du", "-sk", path]);
  return `${(Number.parseInt(stdout) * 1024 / 1e6).toFixed(1)} MB`;
}

export default function({ runs }) {
  const world = new World();
  const machines = [world.clone("laptop"), world.clone("desktop")];
  setUpHandsOff(...machines);
  const warm = new WarmCommand(temporaryFolder, { wrapper: join(ROOT, "test/simulation/repeatable.js") });
  const turnsADay = runs * TURNS_A_DAY_FOR_EACH_RUN;
  const beginning = Date.now();
  let [now, turn, saves] = [beginning, 0, 0];

  const TIMELINE = join(world.root, "timeline");

  function send(agent, moment, changes) {
    const [folder, variables] = [agent.machine.dir, { ...agent.machine.env, TIMELINE }];
    noteTime(TIMELINE, now += 1000);
    const [words, input] = [agent.arguments(moment).split(" "), agent.payload(moment, changes)];
    const { status, stderr } = warm.run({ words, folder, variables, input, now: new Date(now) });
    assert.equal([status, stderr], [0, ""]);
  }

  const savesOnRemote = () => world.remote.git("for-each-ref", "refs/majordomus/saves");
  function sizes() {
    const listed = world.remote.exec(["git", "ls-tree", "-r", "refs/majordomus/continuity"]).stdout;
    return [
      grouped(saves),
      listed.match(/\n/g)?.length ?? 0,
      megabytesIn(machines[0], ".git"),
      megabytesIn(machines[0], ".ai/local"),
      megabytesIn(world.remote, "."),
    ];
  }

  const large = randomFillSync(Buffer.alloc(5e6));
  machines[0].write("data.bin", large);
  const rows = [];
  for (let day = 0; day < DAYS; day++) {
    const machine = machines[Math.floor(day / DAYS_ON_ONE_DEVICE) % 2];
    const agent = new Agent("claude-code", machine, `day-${day}`);
    now = beginning + (day + 2 * Math.floor(day / 5)) * DAY;
    send(agent, "start");
    if (turn > 0) assert.is(machine.read(`src/part${turn % 10}.js`), source(turn), "the start took no code");
    send(agent, "prompt", { prompt: `Write part ${day} of the importer.` });
    for (let at = 0; at < turnsADay; at++) {
      noteTime(TIMELINE, now += 8 * HOUR / turnsADay);
      machine.write(`src/part${++turn % 10}.js`, source(turn));
      const before = savesOnRemote();
      send(agent, "stop", { last_assistant_message: `Step ${turn} is done.` });
      if (savesOnRemote() !== before) saves++;
    }
    send(agent, "end");
    if (day === 0 || day === DAYS / 2 - 1 || day === DAYS - 1) rows.push([`Day ${day + 1}`, ...sizes()]);
  }
  assert.is(saves, turn);
  world.remote.git("gc", "-q", "--prune=now");
  rows.push(["After `git gc --prune=now` on the remote", ...sizes()]);
  return table(["Beside one file of 5 MB", "Saves", "Store records", "`.git`", "Local state", "Remote"], ...rows);
}
