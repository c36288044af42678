// The hooks and the MCP server that `setup` puts in a user's own settings, run as the agents run them.
import { cpSync, existsSync, mkdirSync, renameSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { providerNamed } from "../../src/agents/index.ts";
import { withHooks } from "../../src/agents/settings/hooks.ts";
import { withUserServer } from "../../src/agents/settings/server.ts";
import { isRepeat } from "../../src/core/state/repeats.ts";
import { worktree } from "../branches/work.ts";
import { Agent, ledger, PAYLOADS, served } from "../support/agents.ts";
import { holds } from "../support/episodes.ts";
import { snapshot } from "../support/journey.ts";
import { body, World } from "../support/world.ts";

const world = new World();
const BRIEFING = "Majordomus briefing";

function setUp(name, providers = "claude-code") {
  const machine = world.clone(name);
  machine.json(`setup --provider ${providers}`);
  return machine;
}

function folder(machine, path) {
  mkdirSync(machine.path(path), { recursive: true });
  return machine.at(machine.path(path));
}

const starts = (place, id = place.dir, name = "claude-code") => new Agent(name, place, id).runInstalled("start");

const received = (machine) => ledger(machine, "provider.event.received").map(({ provider_event }) => provider_event);

test("they serve every worktree and subfolder, however it is reached", () => {
  const machine = setUp("it's everywhere");
  const linked = worktree(machine, "new worktree", "-b", "vat");
  symlinkSync(folder(machine, "deep/below").dir, join(machine.home, "shortcut"));
  const relative = worktree(machine, "relative", "-b", "relative");
  relative.write(".git", "gitdir: ../project/.git/worktrees/relative\n");
  for (const place of [machine, machine.at(join(machine.home, "shortcut")), linked, folder(linked, "src"), relative]) {
    holds(starts(place), BRIEFING, "majordomus_handover tool");
  }
  assert.ok(served(folder(linked, "src"))[1].result.tools.length > 0);
  assert.equal([machine, linked].map((checkout) => checkout.git("status", "--porcelain")), ["", ""]);
});

test("they serve the worktrees of a bare clone", () => {
  const bare = world.clone("bare", "--bare");
  const [first, second] = [worktree(bare, "first", "main"), worktree(bare, "second", "-b", "vat")];
  first.json("setup --provider claude-code");
  assert.match(starts(second), BRIEFING);
});

test("in any other folder no agent's hook says or writes anything, and the server has no tools", () => {
  const machine = setUp("elsewhere", Object.keys(PAYLOADS).join());
  const nested = folder(machine, "vendor/library");
  nested.git("init", "-q");
  const places = [machine.at(world.clone("not set up").dir), machine.at(machine.home), nested];
  const before = snapshot(world.root);
  for (const place of places) {
    for (const name of Object.keys(PAYLOADS)) {
      for (const at of ["start", "tool", "compact", "stop", "end"]) {
        assert.is(new Agent(name, place).runInstalled(at), "");
      }
    }
    const [opening, list, call] = served(place, {
      more: [{ id: 3, method: "tools/call", params: { name: "majordomus_status" } }],
    });
    assert.equal([opening.result.protocolVersion, list.result.tools, call.error.code], ["2025-06-18", [], -32601]);
  }
  assert.equal(snapshot(world.root), before);
});

test("a clone that came from someone else is not set up, and one that is moved or copied here is", () => {
  const [mine, theirs] = [setUp("mine"), setUp("theirs")];
  const [gift, copy, moved] = ["gift", "copy", "moved"].map((name) => mine.at(join(mine.home, name)));
  cpSync(theirs.dir, gift.dir, { recursive: true });
  assert.is(starts(gift), "");
  cpSync(mine.dir, copy.dir, { recursive: true });
  assert.match(starts(copy), BRIEFING);
  renameSync(mine.dir, moved.dir);
  assert.match(starts(moved), BRIEFING);
  const { changes, left } = moved.json("capture uninstall --all");
  assert.equal([changes.slice(0, 2).map(({ target }) => target), left.clones], [["~/copy", "~/moved"], []]);
});

test("Cursor is served although it runs them in its own folder", () => {
  const machine = setUp("cursor", "cursor");
  const cwd = join(machine.home, ".cursor");
  for (const env of [{}, { CURSOR_PROJECT_DIR: machine.dir }]) {
    assert.match(
      new Agent("cursor", machine, JSON.stringify(env)).runInstalled("start", "user", { cwd, env }),
      BRIEFING,
    );
  }
  const options = {
    file: ".cursor/mcp.json",
    more: [{ id: 3, method: "tools/call", params: { name: "majordomus_status" } }],
  };
  const [, , status] = served(machine.at(cwd), { ...options, env: { MAJORDOMUS_FOLDER: machine.dir } });
  assert.is(status.result.structuredContent.branch, "main");
});

test("a session that began elsewhere is briefed when it comes, and its end counts wherever it is by then", () => {
  const machine = setUp("visitor");
  machine.json("handover", { input: body() });
  const [outside, inside] = [machine.at(machine.home), machine].map((place) => new Agent("claude-code", place));
  const env = { CLAUDE_PROJECT_DIR: machine.home };
  assert.is(outside.runInstalled("start", "user", { env }), "");
  holds(inside.runInstalled("tool", "user", { env }), "Write its tests.", "handover --objective");
  machine.write("importer.ts", "1");
  assert.is(inside.runInstalled("tool", "user", { env }), "");
  outside.runInstalled("end", "user", { env });
  assert.match(machine.read(ledger(machine, "task.handed_over").at(-1).handover_path), "importer.ts");
});

test("a session is followed when it wanders out of its clone, but not when it is resumed in another", () => {
  const machine = setUp("wanderer");
  const [inside, outside] = [machine, machine.at(world.clone("foreign").dir)].map((place) =>
    new Agent("claude-code", place)
  );
  inside.runInstalled("start");
  // The shell passes the payload on, and must not act on any of it.
  const changes = { custom_instructions: "$(touch run) `touch run` \\ \nPAYLOAD\n" };
  outside.runInstalled("compact", "user", { changes });
  assert.is(outside.runInstalled("start", "user", { changes: { source: "resume" } }), "");
  outside.runInstalled("compact");
  assert.equal(
    [received(machine), outside.machine.git("status", "--porcelain", "--ignored")],
    [["start", "compact"], ""],
  );
});

for (const order of [["user", "checkout"], ["checkout", "user"]]) {
  test(`beside a team's hooks each event counts once, with the ${order[0]}'s first`, () => {
    const machine = setUp(`twice ${order[0]}`, "codex");
    machine.json("capture install --provider codex");
    const agent = new Agent("codex", machine);
    const both = (at) => order.map((whose) => agent.runInstalled(at, whose) !== "");
    assert.equal([both("start"), both("start")], [[true, false], [true, false]]);
    for (const at of ["compact", "end"]) both(at);
    assert.equal(received(machine), ["start", "start", "compact", "end"]);
    // Either may be the only one that the agent has been allowed to run.
    assert.match(new Agent("codex", machine, "alone").runInstalled("start", order[1]), BRIEFING);
  });
}

test("two hooks that run at the same moment give one briefing", async () => {
  const machine = setUp("at once");
  for (const id of ["a", "b", "c"]) {
    const agent = new Agent("claude-code", machine, id);
    const runs = ["", " --if-set-up"].map((flag) =>
      machine.start(agent.arguments("start") + flag, { input: agent.payload("start") })
    );
    assert.is((await Promise.all(runs)).filter(({ stdout }) => stdout.includes(BRIEFING)).length, 1);
  }
});

test("a run repeats an event only if another source took that one a moment ago", () => {
  const repeats = (...rows) => {
    const runs = rows.map((row) => row.split(" ")).map(([at, source, event = "tool"]) => ({
      at: at * 1000,
      source,
      event,
    }));
    return runs.map((_, at) => Number(isRepeat(runs.slice(0, at + 1)))).join("");
  };
  assert.is(repeats("0 a", "0 a", "1 a"), "000");
  assert.is(repeats("0 a", "0 a", "1 b", "1 b", "2 b", "2 a"), "001101");
  assert.is(repeats("0 a", "1 b", "2 c", "3 a"), "0110");
  assert.is(repeats("0 a", "0 b start", "60 b"), "000");
});

test("the commands that an install on Windows writes keep to the clones that are set up too", () => {
  const machine = setUp("windows");
  const [provider, home] = [providerNamed("claude-code"), machine.at(machine.home)];
  const needs = { everyTool: true, platform: "win32", isUsers: true };
  home.write(".claude/settings.json", withHooks(provider, "settings.json", undefined, needs));
  home.write(".claude.json", withUserServer(provider, ".claude.json", undefined, "win32"));
  const serves = (place) => [starts(place).includes(BRIEFING), served(place)[1].result.tools.length > 0];
  assert.equal([folder(machine, "src"), home].map(serves), [[true, true], [false, false]]);
});

test("with no launcher, as where the settings were only copied, a hook is silent", () => {
  const machine = setUp("dotfiles");
  const other = world.clone("second machine");
  cpSync(join(machine.home, ".claude"), join(other.home, ".claude"), { recursive: true });
  assert.equal([starts(other), existsSync(other.path(".ai"))], ["", false]);
});

test("doctor knows whether they have run in this worktree, and says so where they never will", () => {
  const machine = setUp("doctor");
  const hooks = (place) => place.json("doctor").findings.filter(({ check }) => check.startsWith("capture"));
  const linked = worktree(machine, "linked", "-b", "vat");
  starts(machine);
  assert.equal([machine, linked].map((place) => hooks(place).map(({ status }) => status)), [["ok"], ["warning"]]);
  const other = machine.at(world.clone("doctor's other").dir);
  assert.equal(hooks(other).map(({ status, message }) => [status, message.endsWith("Run majordomus setup.")]), [[
    "warning",
    true,
  ]]);
});

test("hooks that ran before setup replaced them say nothing of the new ones, and a second setup forgets nothing", () => {
  const machine = world.clone("replaced");
  machine.json("capture install --local --provider codex");
  const agent = new Agent("codex", machine);
  agent.send("start", {}, { now: new Date(Date.now() - 60_000) });
  const state = () => machine.json("capture status").agents.find(({ provider }) => provider === "codex").state;
  machine.json("setup");
  assert.is(state(), "configured");
  agent.runInstalled("start");
  const before = statSync(machine.path(".git/majordomus/set-up")).mtimeMs;
  machine.json("setup");
  assert.equal([state(), statSync(machine.path(".git/majordomus/set-up")).mtimeMs], ["observed", before]);
});

test.run();
