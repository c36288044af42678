// What an agent waits for at its start and end, and a shell on entering a checkout.
import { rmSync } from "node:fs";
import { Agent } from "../../../../test/support/agents.ts";
import { hook, hookLine, offer, payload, STATE, writeContinuity } from "../../../../test/support/episodes.ts";
import { body, World } from "../../../../test/support/world.ts";
import { againstBare, BARE } from "../runtimes.js";
import { bareNode, grouped } from "../timing.js";

const PAST = 5000;

/** A checkout with a handover, a commit since, an edit, and `episodes` past episodes that each left every record. */
function checkout(world, name, episodes) {
  const dev = world.clone(name);
  dev.json(["start", "Ship the importer"]);
  dev.json("handover", { input: body() });
  dev.commit({ "parser.ts": "1" });
  dev.write("notes.txt", "1");
  const earlier = dev.read(`${STATE}/ledger.jsonl`);
  hook(dev, "start", "model");
  dev.write("edited.txt", "1");
  const [{ checkpoint }, { handover }] = ["compact", "end"].map((event) => hook(dev, event, "model"));
  const lines = dev.read(`${STATE}/ledger.jsonl`).slice(earlier.length);
  const { session, session_path } = JSON.parse(lines.trimEnd().split("\n").at(-1));
  const records = [checkpoint, handover, session_path].map((path) => [path, dev.read(path)]);
  const copies = Array.from({ length: episodes - 1 }, (_, at) => {
    const renamed = (text) =>
      text.replaceAll(session, `${session.slice(0, -5)}-${at}`)
        .replace(/--[0-9a-f]{16}\.md/g, `--${`${at}`.padStart(16, "0")}.md`);
    for (const [path, text] of records) dev.write(renamed(path), text);
    return renamed(lines);
  });
  dev.write(`${STATE}/ledger.jsonl`, earlier + copies.join("") + lines);
  return dev;
}

function expecting(text, { status, stdout, stderr }) {
  if (status !== 0 || stderr || !stdout.includes(text)) throw new Error(`Expected "${text}":\n${stdout}${stderr}`);
}

const start = (dev, expected) => ({
  before: () => rmSync(dev.path(STATE, "sessions-open"), { recursive: true, force: true }),
  run: () => expecting(expected, dev.run(hookLine("start"), { input: payload("start", "timed") })),
});

function runsOn(useNode) {
  const world = new World();
  const [few, many, ending] = [["few", 10], ["many", PAST], ["ending", PAST]].map((size) => checkout(world, ...size));
  const branched = checkout(world, "branched", PAST);
  branched.git("switch", "-q", "-c", "new");
  const banner = world.clone("banner");
  writeContinuity(banner, { offers: [offer()] });
  const agent = new Agent("claude-code", world.clone("working"));
  useNode(few, many, ending, branched, banner, agent.machine);
  agent.machine.git("config", "majordomus.askBeforeFull", "true");
  agent.send("start");
  agent.fill(50_000);
  const ends = (dev) => ({
    before: () => [hook(dev, "start", "timed"), dev.commit()],
    run: () => expecting("handovers/", dev.run(`${hookLine("end")} --json`, { input: payload("end", "timed") })),
  });
  return {
    [BARE]: bareNode(banner),
    "Hook after a tool, nothing to do": () => agent.send("tool"),
    "`preflight`, one offer": () => expecting("desktop", banner.run("preflight")),
    "Start hook, 10 past episodes": start(few, "Write its tests."),
    [`Start hook, ${grouped(PAST)}`]: start(many, "Write its tests."),
    [`Start hook, ${grouped(PAST)}, all on another branch`]: start(branched, "no handover"),
    [`End hook, ${grouped(PAST)}, deriving a handover`]: ends(ending),
  };
}

// A run is so short that it takes many to steady the median.
export default ({ runs }) => againstBare("Without hands-off", runs * 8, runsOn);
