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
  return join(folder, "majordomus.js");
}

async function rebuilt(variant) {
  const results = await bundleScripts(variant);
  return distWith(results.map(({ outputFiles: [{ path, text }] }) => [relative("dist", path), text]));
}

const ONE_SCRIPT = `import { runCommandLine } from "./chunks/commands.js";
process.exitCode = await runCommandLine(process.argv.slice(2));`;

/** The program with `code` run first. Parsing one short text is the least that using a library could cost. */
function startingWith(code) {
  return distWith([["majordomus.js", readFileSync(BUNDLE, "utf8").replace(/^#!.*/, () => code)]]);
}

const PARSE_FIELDS = `(await import("./chunks/yaml.js")).parse(${
  JSON.stringify("task: \"Ship\"\nscope:\n  - src\n")
});`;
const PARSE_HANDOVER = `new (await import("./chunks/markdown.js")).default().parse(${JSON.stringify(body())}, {});`;

/** By its column's title, a function that times one command on the program that it is given. */
function commands() {
  const world = new World();
  const dev = world.clone("dev");
  dev.json("leave", { input: body() });
  const agent = new Agent("claude-code", world.clone("working"));
  agent.send("start");
  const timed = (machine, words, input, before) => (program) => ({
    before,
    run: () => assert.is(machine.exec([process.execPath, program, ...words], { input }).status, 0),
  });
  const forgetSession = () => rmSync(dev.path(STATE, "sessions-open"), { recursive: true, force: true });
  return {
    "Idle hook": timed(agent.machine, hookLine("turn").split(" "), agent.payload("tool", {})),
    "`preflight`": timed(dev, ["preflight"]),
    "Start hook": timed(dev, hookLine("start").split(" "), payload("start", "timed"), forgetSession),
    "`status`": timed(dev, ["status"]),
  };
}

export default async function measure({ runs }) {
  const [built, ...others] = Object.entries({
    "As built": BUNDLE,
    "One script for all commands": distWith([["majordomus.js", ONE_SCRIPT]]),
    "Libraries inside each script": await rebuilt({ chunks: PROGRAMS }),
    "Built-in modules by `import`": await rebuilt({ plugins: [] }),
    "`yaml` for state files": startingWith(PARSE_FIELDS),
    "`markdown-it` for stored handovers": startingWith(PARSE_HANDOVER),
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
