// The installed hook command, run as an agent runs it: by a shell, with a PATH that may hold little.
import { constants, cpSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import process from "node:process";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent, ledger, PAYLOADS } from "../support/agents.ts";
import { snapshot } from "../support/journey.ts";
import { BUNDLE, COMMAND, onDeno, World } from "../support/world.ts";

const world = new World();

function bare(name) {
  const machine = world.clone(name);
  machine.bin = machine.barePath();
  return machine;
}

function installFrom(machine, folder, words = ["capture", "install", "--provider", "claude-code"]) {
  cpSync(dirname(BUNDLE), join(folder, "dist"), { recursive: true });
  writeFileSync(join(folder, "package.json"), "{ \"type\": \"module\" }");
  const command = COMMAND.with(-1, join(folder, "dist", "majordomus.js"));
  assert.is(machine.exec([...command, ...words]).status, 0);
}

function start(machine) {
  const { command } = JSON.parse(machine.read(".claude/settings.json")).hooks.SessionStart[0].hooks[0];
  const { status, stdout, stderr } = machine.exec(["sh", "-c", command], {
    input: new Agent("claude-code", machine).payload("start"),
  });
  assert.equal([status, stderr], [0, ""]);
  return stdout;
}

const putOnPath = (machine) =>
  writeFileSync(join(machine.bin, "majordomus"), `#!/bin/sh\nexec '${COMMAND.join("' '")}' "$@"\n`, { mode: 0o755 });

test("the hook runs from a folder of any name, and the briefing's command really writes a handover", () => {
  const machine = bare("Zoë's $HOME");
  installFrom(machine, join(machine.home, "my \"tools\""));
  rmSync(machine.path(".mcp.json"));
  const [, command] = /^ {2}(.+ handover --objective .+)$/m.exec(start(machine));
  assert.is(machine.exec(["sh", "-c", command.replaceAll("...", "Some words.")]).status, 0);
  assert.is(ledger(machine, "task.handed_over").length, 1);
});

test("a one-off run outlives its cache", () => {
  const machine = bare("once");
  installFrom(machine, join(machine.home, ".npm/_npx/0a1b/node_modules/majordomus-continuity"));
  rmSync(join(machine.home, ".npm"), { recursive: true });
  assert.match(start(machine), "Majordomus briefing");
});

test("status says when the saved copy is another version, and an install replaces it", () => {
  const machine = bare("older");
  const cache = join(machine.home, ".npm/_npx/0a1b");
  installFrom(machine, cache);
  machine.at(machine.home).write(
    `.local/share/majordomus/program/${basename(BUNDLE)}`,
    "console.log('majordomus 0.0.1');",
  );
  assert.match(machine.json("capture status").findings.at(-1).message, "another version");
  installFrom(machine, cache);
  assert.match(start(machine), "Majordomus briefing");
});

test("an install replaces a saved copy that has the same entry, and leaves none of its other scripts", () => {
  const machine = bare("same entry");
  const cache = join(machine.home, ".npm/_npx/0a1b");
  installFrom(machine, cache);
  const saved = machine.at(join(machine.home, ".local/share/majordomus/program/chunks"));
  for (const name of ["hook.js", "chunk-OLD.js"]) saved.write(name, "throw new Error('an older version');");
  installFrom(machine, cache);
  assert.match(start(machine), "Majordomus briefing");
  assert.not(existsSync(saved.path("chunk-OLD.js")));
});

test("when the program has moved, status says so, and one on PATH takes over", () => {
  const machine = bare("moved");
  installFrom(machine, join(machine.home, "checkout"));
  rmSync(join(machine.home, "checkout"), { recursive: true });
  assert.match(start(machine), "install it again");
  assert.is(machine.json("capture status").findings.at(-1).check, "capture.launcher");
  putOnPath(machine);
  assert.match(start(machine), "Majordomus briefing");
});

test("a teammate without the program fails no hook and is told once; with it on PATH, nothing else is needed", () => {
  const founder = world.clone("first");
  founder.json(`capture install --provider ${Object.keys(PAYLOADS)}`);
  founder.commit();
  const machine = bare("teammate");
  machine.git("pull", "-q", founder.dir, "main");
  const files = [".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json", ".cursor/hooks.json"];
  for (const file of [...files, ".github/hooks/majordomus.json"]) {
    for (const [event, [entry]] of Object.entries(JSON.parse(machine.read(file)).hooks)) {
      const hook = entry.hooks?.[0] ?? entry;
      const { status, stdout, stderr } = machine.exec(["sh", "-c", hook.command ?? hook.bash]);
      assert.equal([status, stderr], [0, ""]);
      assert.match(stdout, /start/i.test(event) ? /^.*not installed.*\n$/ : /^$/);
      if (stdout && file !== files[0]) assert.type(JSON.parse(stdout), "object");
    }
  }
  putOnPath(machine);
  rmSync(machine.path(".mcp.json"));
  assert.match(start(machine), "\n  majordomus handover");
});

/** A Node as nvm installs it. */
function nodeOf(machine, version) {
  const folder = join(machine.home, ".nvm/versions/node", version);
  mkdirSync(join(folder, "bin"), { recursive: true });
  // A link would give the program the path of the real one.
  cpSync(process.execPath, join(folder, "bin/node"), { mode: constants.COPYFILE_FICLONE, dereference: true });
  return folder;
}

if (!onDeno) {
  test("a user's hooks survive an upgrade that removes Node and its packages, with no PATH to help", () => {
    const machine = bare("upgraded");
    const old = nodeOf(machine, "v20.1.0");
    const dist = join(old, "lib/node_modules/majordomus-continuity/dist");
    cpSync(dirname(BUNDLE), dist, { recursive: true });
    writeFileSync(join(dist, "../package.json"), "{ \"type\": \"module\" }");
    assert.is(
      machine.exec([join(old, "bin/node"), join(dist, "majordomus.js"), "setup", "--provider", "codex"]).status,
      0,
    );
    const settings = snapshot(join(machine.home, ".codex"));
    rmSync(join(old, "lib"), { recursive: true });
    const agent = new Agent("codex", machine);
    assert.match(agent.runInstalled("start"), "install it again", "uninstalling the package alone stops the hooks");

    const upgraded = join(dirname(old), "v22.3.0");
    renameSync(old, upgraded);
    mkdirSync(join(dirname(old), "v16.0.0/bin"), { recursive: true });
    writeFileSync(join(dirname(old), "v16.0.0/bin/node"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
    assert.match(agent.runInstalled("start"), "Majordomus briefing");
    assert.match(machine.read("../home/.local/share/majordomus/bin/majordomus"), `runtime='${upgraded}/bin/node'`);
    agent.runInstalled("end");
    assert.is(ledger(machine, "session.closed").length, 1);
    assert.equal(snapshot(join(machine.home, ".codex")), settings);
    rmSync(upgraded, { recursive: true });
  });
}

test("a user's hooks that have lost the program say what to run, at a start in a clone that is set up", () => {
  const machine = bare("lost");
  installFrom(machine, join(machine.home, "checkout"), ["setup", "--provider", Object.keys(PAYLOADS).join()]);
  rmSync(join(machine.home, "checkout"), { recursive: true });
  for (const name of Object.keys(PAYLOADS)) {
    const agent = new Agent(name, machine);
    const said = agent.runInstalled("start");
    assert.match(name === "claude-code" ? said : JSON.stringify(JSON.parse(said)), "run: majordomus setup");
    assert.equal(["tool", "stop", "end"].map((at) => agent.runInstalled(at)), ["", "", ""]);
    const env = { CURSOR_PROJECT_DIR: machine.home };
    assert.is(new Agent(name, machine.at(machine.home)).runInstalled("start", "user", { env }), "");
  }
  machine.json("setup");
  assert.match(new Agent("codex", machine).runInstalled("start"), "Majordomus briefing");
});

test("a user's hook reads a long payload to its end, without the program and without the launcher", () => {
  const machine = bare("unread");
  installFrom(machine, join(machine.home, "checkout"), ["setup", "--provider", "claude-code"]);
  const agent = new Agent("claude-code", machine);
  for (const lost of ["checkout", ".local/share/majordomus/bin"]) {
    rmSync(join(machine.home, lost), { recursive: true });
    for (const at of ["start", "tool"]) {
      const writer = "{ command -p head -c 1000000 /dev/zero || echo 'The pipe broke.' >&2; }";
      const { status, stderr } = machine.exec(["sh", "-c", `${writer} | ${agent.installed(at)}`]);
      assert.equal([status, stderr], [0, ""], `${at}, without ${lost}`);
    }
  }
});

test.run();
