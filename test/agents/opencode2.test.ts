import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { clientProgram } from "../../scripts/lib/agent-clients.js";
import { ledger } from "../support/agents.ts";
import { drawing } from "../support/corpus/drawing.ts";
import { body, World } from "../support/world.ts";
import { converse, openCodeVariables, startModel } from "./clients.ts";
import { briefingsIn, openCodeScenes } from "./opencode-scenes.ts";
import { handoverIn, installed, REQUEST, until, withoutTools } from "./scenes.ts";

openCodeScenes(test, "opencode2", "subagent");

test("a request for a handover reaches a model that calls its tools from a script", async () => {
  const machine = installed("opencode2", " --ask-before-full");
  const script = {
    own: "execute",
    input: { code: "await tools.opencode.worktree_list(); return 1;" },
    tokens: 150_000,
  };
  const requests = await converse("opencode2", machine, (_, number) => number < 4 ? script : {});
  assert.is(requests.at(-1).split(REQUEST).length, 2);
});

/**
 * Runs `scene` while one server works for every folder of `machine`, as it does by default. The scene is given
 * `run(checkout, answer, ...flags)`, which is one turn, and gives its requests.
 */
async function withServer(machine, scene) {
  let turn;
  const model = await startModel((request) => turn.answer(request, turn.requests.push(request)));
  const env = { ...machine.env, ...openCodeVariables(model.url, machine.at(machine.home)) };
  function opencode({ dir, env: own }, ...args) {
    const options = { cwd: dir, env: { ...env, ...own, PWD: dir }, timeout: 300_000 };
    const client = promisify(execFile)(clientProgram("opencode2"), args, options);
    client.child.stdin.end();
    return client;
  }
  try {
    await opencode(machine, "service", "start");
    await scene(async (checkout, answer, ...flags) => {
      turn = { answer, requests: [] };
      await opencode(checkout, "run", "--auto", ...flags, "Carry on.");
      return turn.requests;
    });
  } finally {
    model.server.close().closeAllConnections();
    await opencode(machine, "service", "stop");
  }
}

const events = (machine) => ledger(machine, "provider.event.received").map((entry) => entry.provider_event);
const newest = (machine) => machine.read(ledger(machine, "task.handed_over").at(-1).handover_path);

test("one server keeps each session to its own folder, and a command to its own session", async () => {
  const shop = withoutTools(installed("opencode2"), "opencode2");
  const blog = shop.at(withoutTools(installed("opencode2"), "opencode2").dir);
  shop.json("handover", { input: body("Half done.", "Cover the credit notes.") });
  blog.json("handover", { input: body("Half done.", "Mend the feed.") });
  const touching = (file) => (_, number) => number === 1 ? { command: `touch ${file}` } : {};

  await withServer(shop, async (run) => {
    const [inShop] = await run(shop, touching("credit.ts"), "--session", "ses_first");
    const [inBlog] = await run(blog, touching("feed.ts"));
    assert.equal([inShop, inBlog].map((request) => request.match(/credit notes|the feed/g)), [
      ["credit notes"],
      ["the feed"],
    ]);
    // No end has come, so the turns themselves leave these.
    await until(() => newest(shop).includes("credit.ts") && newest(blog).includes("feed.ts"));

    await run(shop, () => ({}));
    const saving = (request, number) => number === 1 ? { command: handoverIn(request, "Test it.") } : {};
    const [again] = await run(shop, saving, "--session", "ses_first");
    assert.is(briefingsIn(again), 1);
    assert.is(ledger(shop, "task.handed_over").at(-1).session, ledger(shop, "session.started")[0].session);
  });
  assert.equal([shop, blog].map((machine) => events(machine).filter((event) => event !== "pause")), [
    ["start", "start", "end", "end"],
    ["start", "end"],
  ]);
});

test("a password in the terminal of a later session, which the server lacks, is not published through MCP", async () => {
  const machine = installed("opencode2");
  const password = drawing(3).alnum(10).toLowerCase();
  const leave = { objective: "Ship it.", state: `Got in with ${password} at last.`, next: "Test it." };
  const calls = [{ command: "echo $DB_PASSWORD" }, { tool: "majordomus_leave", input: leave }];
  const answer = (request, number) =>
    request.includes("majordomus_leave") || number > 30 ? calls.shift() ?? {} : { command: "true" };
  await withServer(machine, async (run) => {
    const requests = await run({ dir: machine.dir, env: { DB_PASSWORD: password } }, answer);
    assert.match(requests.at(-2), password);
    assert.match(requests.at(-1), "holds the value of DB_PASSWORD in a coding agent's environment");
  });
  assert.equal(ledger(machine, "continuity.published"), []);
});

test("a clone that is set up while the server is at work in it gets the briefing and the tools", async () => {
  const world = new World();
  const machine = world.clone("laptop");
  machine.json("setup --provider opencode");
  const later = machine.at(world.clone("later").dir);
  const hasTools = (request) => request.includes("majordomus_majordomus_handover");
  await withServer(machine, async (run) => {
    const before = await run(later, (_, number) => number === 1 ? { command: "sleep 2" } : {});
    assert.not.match(before.at(-1), /majordomus_\w+|Majordomus briefing/);
    later.json("setup --provider opencode");
    const after = await run(
      later,
      (request, number) => hasTools(request) || number > 30 ? {} : { command: "sleep 0.3" },
    );
    assert.equal([briefingsIn(after[0]), hasTools(after.at(-1))], [1, true]);
  });
});

test("a session that moves to another worktree is briefed there, and its end leaves a handover there", async () => {
  const machine = installed("opencode2");
  machine.commit();
  const worktree = machine.at(`${machine.dir}-feat`);
  machine.git("worktree", "add", "-q", "-b", "feat", worktree.dir);
  worktree.json("handover", { input: body("Half done.", "Cover the refunds.") });
  const code = `await tools.opencode.session_move(${JSON.stringify({ directory: worktree.dir })});`;
  const answers = [{ own: "execute", input: { code } }, { command: "touch refunds.ts" }];
  const requests = await converse("opencode2", machine, (_, number) => answers[number - 1], { flags: ["--auto"] });
  assert.equal(requests.map(briefingsIn), [1, 1, 1]);
  assert.equal(requests.map((request) => request.includes("> Cover the refunds.")), [false, true, true]);
  assert.match(newest(machine), "refunds.ts");
});

test.run();
