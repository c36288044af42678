// What each shortcut to a fast start saves. A row runs the same commands with one of them taken away.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import process from "node:process";
import * as assert from "uvu/assert";
import { Agent } from "../../../../test/support/agents.ts";
import { hookLine, payload, STATE } from "../../../../test/support/episodes.ts";
import { body, BUNDLE, temporaryFolder, World } from "../../../../test/support/world.ts";
import { bundleScripts, PROGRAMS } from "../../bundle-scripts.js";
import { duration, paired, table, times } from "../timing.js";

/** A copy of dist/ with some `files` replaced. Gives the path of its command. */
function distWith(files) {
  const folder = temporaryFolder();
  cpSync(dirname(BUNDLE), folder, { recursive: true });
  for (const [path, text] of [["package.json", `{ "type": "module" }`], ...files]) {
    writeFileSync(join(folder, path), text);
  }
  return join(folder, "majordomus.cjs");
}

async function rebuilt(variant) {
  const results = await bundleScripts(variant);
  return distWith(results.map(({ outputFiles: [{ path, text }] }) => [relative("dist", path), text]));
}

/** The program with the text of its entry changed. */
function withEntry(pattern, replacement) {
  const text = readFileSync(BUNDLE, "utf8");
  assert.match(text, pattern);
  return distWith([["majordomus.cjs", text.replace(pattern, replacement)]]);
}

/** The program with `code` run first. */
const startingWith = (code) => withEntry(/^#!.*/, () => code);

/** A home that is another user's gets no cache. */
const WITHOUT_CACHE = "process.getuid = () => -1;";

/** By its column's title, a function that times one command on the program that it is given. */
function commands() {
  const world = new World();
  const dev = world.clone("dev");
  dev.json("leave", { input: body() });
  const agent = new Agent("claude-code", world.clone("working"));
  agent.send("start");
  // Each program has a cache of its own, or each would replace the compiled code of the one before.
  const timed = (machine, words, input, before) => (program, env = { XDG_CACHE_HOME: temporaryFolder() }) => ({
    before,
    run: () => assert.is(machine.exec([process.execPath, program, ...words], { input, env }).status, 0),
  });
  const forgetSession = () => rmSync(dev.path(STATE, "sessions-open"), { recursive: true, force: true });
  return {
    "Idle hook": timed(agent.machine, hookLine("turn").split(" "), agent.payload("tool", {})),
    "`preflight`": timed(dev, ["preflight"]),
    "Start hook": timed(dev, hookLine("start").split(" "), payload("start", "timed"), forgetSession),
    "`status`": timed(dev, ["status"]),
    "`sync`": timed(dev, ["sync"]),
  };
}

export default async function measure({ runs }) {
  const [built, ...others] = Object.entries({
    "As built": BUNDLE,
    "No compiled code is kept": startingWith(WITHOUT_CACHE),
    "The entry is a module": join(dirname(BUNDLE), "majordomus.js"),
    // A command line that asks for help goes to the script that has every command.
    "One script for all commands": withEntry(/\w+\.includes\("--help"\)/, "true"),
    "Libraries inside each script": await rebuilt({ chunks: PROGRAMS }),
  });
  const columns = new Map();
  for (const [title, on] of Object.entries(commands())) {
    const contenders = [built, ...others].map(([name, program]) => [name, on(program)]);
    columns.set(title, await paired(runs * 5, Object.fromEntries(contenders)));
  }
  const row = (name, cell) => [name, ...[...columns.values()].map(cell)];
  return table(
    ["Program", ...columns.keys()],
    row(built[0], ({ ms }) => duration(ms(built[0]))),
    ...others.map(([name]) => row(name, ({ ratio }) => times(ratio(name, built[0])))),
  );
}
