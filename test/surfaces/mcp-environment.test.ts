// Codex and Gemini CLI give their hooks the whole environment, and the MCP server only a part.
import { existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { saveAgentEnvironment } from "../../src/host/agent-environment.ts";
import { findTraces, traceOf } from "../../src/host/secret-traces.ts";
import { Agent, ledger } from "../support/agents.ts";
import { drawing } from "../support/corpus/drawing.ts";
import { withMcp } from "../support/server.ts";
import { World } from "../support/world.ts";

const CLIENTS = { codex: "codex-mcp-client", gemini: "gemini-cli-mcp-client" };
const draw = drawing(5);
/** No rule knows these by their shape. */
const [PASSWORD, OTHER] = [10, 13].map((length) => draw.alnum(length).toLowerCase());

const saying = (word) => ({ objective: "Ship it.", state: `Got in with ${word} at last.`, next: "Test it." });
const errorOf = ({ isError, content }) => isError ? JSON.parse(content.at(-1).text).error : {};
const leave = (machine, word, client = CLIENTS.codex) =>
  withMcp(machine, async ({ call }) => errorOf(await call("leave", saying(word))), client);
const start = (machine, env, name = "codex") => new Agent(name, machine).send("start", {}, { env });
const published = (machine) => ledger(machine, "continuity.published").length;
const hasDefaultKey = ({ home }) => existsSync(join(home, ".local/state/majordomus/node.json"));
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);

function notesOf({ home }) {
  const folder = join(home, ".local/share/majordomus/environments");
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

for (const [name, client] of Object.entries(CLIENTS)) {
  test(`${name}: a password that only the start hook saw is refused, and other text is published`, async () => {
    const machine = new World().clone("laptop");
    await withMcp(machine, async ({ call }) => {
      start(machine, { DB_PASSWORD: PASSWORD }, name);
      const { code, message } = errorOf(await call("leave", saying(PASSWORD)));
      assert.equal([code, published(machine)], ["continuity.secret", 0]);
      assert.match(message, "holds the value of DB_PASSWORD in a coding agent's environment");
      assert.not.match(message, PASSWORD);
      assert.match(machine.json("continuity publish", { status: 10 }).error.message, "DB_PASSWORD");
      assert.equal([errorOf(await call("leave", saying("luck"))), published(machine)], [{}, 1]);
    }, client);
  });
}

test("for Gemini CLI alone, an error does not begin with JSON", async () => {
  const machine = new World().clone("laptop");
  const first = (client) =>
    withMcp(machine, async ({ call }) => (await call("continuity_publish", {})).content[0].text[0], client);
  assert.equal([await first(CLIENTS.gemini) === "{", await first(CLIENTS.codex) === "{"], [false, true]);
});

test("the note is private, holds no secret, and is not written again for the same environment", () => {
  const machine = new World().clone("laptop");
  start(machine, { DB_PASSWORD: PASSWORD }, "claude-code");
  assert.equal(notesOf(machine), []);
  const env = { DB_PASSWORD: PASSWORD, GIT_SSH_COMMAND: `sshpass -p ${OTHER} ssh` };
  start(machine, env);
  const [note] = notesOf(machine);
  const { mode, ino } = statSync(note);
  assert.is(mode & 0o777, 0o600);
  assert.not.match(readFileSync(note, "utf8"), new RegExp(`${PASSWORD}|${OTHER}`));
  start(machine, env);
  assert.is(statSync(note).ino, ino);
});

test("sessions that start together, or later, keep each other's secrets guarded", async () => {
  const machine = new World().clone("laptop");
  const agent = new Agent("codex", machine);
  await Promise.all(
    [PASSWORD, OTHER].map((DB_PASSWORD) =>
      machine.start(agent.arguments("start"), { input: agent.payload("start"), env: { DB_PASSWORD } })
    ),
  );
  start(machine, {});
  for (const word of [PASSWORD, OTHER]) assert.is((await leave(machine, word)).code, "continuity.secret");
});

test("the server signs with the agent's device key, and git gets the agent's SSH socket", async () => {
  const machine = new World().clone("laptop");
  const env = { XDG_STATE_HOME: join(machine.home, "state"), SSH_AUTH_SOCK: join(machine.home, "agent.sock") };
  const seen = join(machine.home, "seen");
  machine.git("config", "remote.origin.receivepack", `echo "$SSH_AUTH_SOCK" > ${seen}; git-receive-pack`);
  start(machine, env);
  machine.env.SSH_AUTH_SOCK = "";
  assert.equal(await leave(machine, "luck"), {});
  assert.equal([hasDefaultKey(machine), existsSync(join(env.XDG_STATE_HOME, "majordomus/node.json"))], [false, true]);
  assert.is(readFileSync(seen, "utf8").trim(), env.SSH_AUTH_SOCK);
});

test("with no note a handover is saved, no key is made, and both remedies publish", async () => {
  const machine = new World().clone("laptop");
  start(machine, {}, "gemini");
  const { code, message } = await leave(machine, "luck");
  assert.equal([code, published(machine), hasDefaultKey(machine)], ["environment_withheld", 0, false]);
  assert.match(message, /majordomus leave .* majordomus setup/);
  assert.match(machine.read(machine.json("leave").publish.handover), "Got in with luck");
  assert.is((await leave(machine, "skill")).code, "environment_withheld");
  start(machine, {});
  assert.equal([await leave(machine, "skill"), published(machine)], [{}, 2]);
});

test("with no note the server starts no watcher, which would lack the variables too", async () => {
  const machine = new World().clone("laptop");
  machine.json("continuity device");
  machine.git("config", "majordomus.autoSync", "true");
  await withMcp(machine, ({ call }) => call("handover", saying(PASSWORD)), CLIENTS.codex);
  assert.not(existsSync(machine.path(".git/majordomus/watcher")));
  assert.is(machine.json("continuity auto-sync", { env: { DB_PASSWORD: PASSWORD } }).outcome, "refused");
  assert.is(published(machine), 0);
});

test("a device key that only the agent has is not replaced by a new one", async () => {
  const machine = new World().clone("laptop");
  const MAJORDOMUS_DEVICE_KEY = "5a".repeat(32);
  start(machine, { MAJORDOMUS_DEVICE_KEY });
  assert.match((await leave(machine, "luck")).message, "without MAJORDOMUS_DEVICE_KEY");
  Object.assign(machine.env, { MAJORDOMUS_DEVICE_KEY });
  assert.equal([await leave(machine, "luck"), hasDefaultKey(machine)], [{}, false]);
});

test("an old or damaged note counts as none, and a start replaces it and removes those of other checkouts", async () => {
  const machine = new World().clone("laptop");
  await saveAgentEnvironment("codex", machine.env, join(machine.home, "gone"), new Date());
  const [gone] = notesOf(machine);
  utimesSync(gone, daysAgo(15), daysAgo(15));
  await saveAgentEnvironment("codex", { ...machine.env, DB_PASSWORD: PASSWORD }, machine.dir, daysAgo(15));
  assert.is((await leave(machine, PASSWORD)).code, "environment_withheld");
  assert.equal(await leave(machine, PASSWORD, "another client"), {});
  writeFileSync(notesOf(machine).find((path) => path !== gone), "\0".repeat(64));
  assert.is((await leave(machine, "luck")).code, "environment_withheld");
  start(machine, {});
  assert.equal([await leave(machine, "luck"), existsSync(gone)], [{}, false]);
});

test("an install asks both agents to pass on what the server needs", () => {
  const machine = new World().clone("laptop");
  machine.json("capture install --provider codex,gemini");
  assert.match(machine.read(".codex/config.toml"), /^env_vars = \["XDG_STATE_HOME", .*"SSH_AUTH_SOCK", .*"\]$/m);
  assert.equal(JSON.parse(machine.read(".gemini/settings.json")).mcpServers.majordomus.env, {
    SSH_AUTH_SOCK: "${SSH_AUTH_SOCK}",
  });
});

test("a trace is found at either end of a text and inside a word, but not in other letters of the same sum", () => {
  const value = `${PASSWORD}é😀`;
  const text = `${value} ${[...value].reverse().join("")} x${value}y ${value}`;
  const found = findTraces(text, [traceOf(value, "salt")], "salt");
  assert.equal(found.map(({ offset }) => offset), [0, 29, 44]);
  assert.equal(findTraces(text, [traceOf(value, "salt")], "pepper"), []);
});

test.run();
