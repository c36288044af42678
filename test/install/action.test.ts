// The action, run as a runner runs it: from what action.yml says, on a checkout like that of actions/checkout.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { parse } from "yaml";
import { condaPrograms } from "../../scripts/lib/conda.js";
import { leave, merge, MESH, meshOf, signer, tamper, team } from "../support/journey.ts";
import { ROOT } from "../support/shared.ts";
import { temporaryFolder, World } from "../support/world.ts";

const action = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));
const tools = condaPrograms(`nodejs=${action.runs.using.replace("node", "")}`, "actionlint");

// A runner has the repository's files, and no node_modules.
const download = temporaryFolder();
for (const path of ["action.yml", "package.json", "dist"]) {
  cpSync(join(ROOT, path), join(download, path), { recursive: true });
}

let runners = 0;

function checkOut(world, ref = "refs/heads/main", depth = ["--depth=1"]) {
  const runner = world.machine(`runner-${++runners}`);
  runner.git("init", "-q");
  runner.git("remote", "add", "origin", `file://${world.remote.dir}`);
  runner.git("fetch", "-q", "--no-tags", ...depth, "origin", `+${ref}:refs/remotes/checked-out`);
  runner.git("checkout", "-q", "--detach", "refs/remotes/checked-out");
  return runner;
}

function step(runner, given = {}, variables = {}) {
  const inputs = Object.entries(action.inputs).map(([name, input]) => [name, given[name] ?? input.default]);
  assert.equal(Object.keys(given).filter((name) => !action.inputs[name]), []);
  const files = { GITHUB_STEP_SUMMARY: join(runner.home, "summary"), GITHUB_OUTPUT: join(runner.home, "output") };
  for (const path of Object.values(files)) writeFileSync(path, "");
  const env = Object.fromEntries(inputs.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value]));
  const { status, stdout, stderr } = runner.exec([join(tools, "node"), join(download, action.runs.main)], {
    env: { GITHUB_BASE_REF: "", ...env, ...files, ...variables },
  });
  assert.is(stderr, "");
  const [summary, output] = Object.values(files).map((path) => readFileSync(path, "utf8"));
  const outputs = Object.fromEntries(output.split("\n").filter(Boolean).map((row) => row.split("=")));
  return { status, log: stdout, summary, outputs };
}

test("a shallow checkout verifies, and stays shallow when the identity is pinned", () => {
  const [world, laptop] = team("laptop");
  laptop.json("init");
  merge(laptop);
  leave(laptop, "One.");
  const runner = checkOut(world);
  const { status, log, summary, outputs } = step(runner);
  assert.is(status, 0, log);
  assert.equal(outputs, { records: "1", refused: "0", untrusted: "0" });
  assert.equal(Object.keys(outputs), Object.keys(action.outputs));
  assert.match(summary, "1 record admitted");
  assert.is(runner.git("rev-list", "--count", "HEAD"), "1");
  assert.is(runner.git("status", "--porcelain"), "");
});

test("with no pin it fetches the history that names the repository; a full clone stays full", () => {
  const [world, laptop] = team("laptop");
  const plain = world.clone("plain");
  leave(laptop, "One.");
  assert.is(plain.exec(["git", "cat-file", "-e", "HEAD:.ai/repo/continuity.yaml"]).status, 128);
  for (const runner of [checkOut(world), checkOut(world, "refs/heads/main", [])]) {
    const { status, log, outputs } = step(runner);
    assert.is(status, 0, log);
    assert.is(outputs.records, "1");
    assert.is(runner.git("rev-parse", "--is-shallow-repository"), "false");
  }
});

test("a pull request cannot vouch for its own signer", async () => {
  const [world, laptop] = team("laptop");
  const stranger = await signer("stranger", laptop);
  tamper(world.remote, [(await stranger.sign()).file]);
  laptop.git("switch", "-qc", "proposal");
  laptop.commit({ [MESH]: meshOf(laptop.key, stranger.key) });
  laptop.git("push", "-q", "origin", "HEAD:refs/pull/1/merge", "HEAD:refs/heads/proposal");
  const runner = checkOut(world, "refs/pull/1/merge");

  const { status, log, outputs } = step(runner, {}, { GITHUB_BASE_REF: "main" });
  assert.is(status, 10);
  assert.is(outputs.untrusted, "1");
  assert.match(log, /^::error title=majordomus::\S*untrusted/m);
  assert.is(step(runner).status, 10, "a push to a branch is held to the default branch");
  assert.is(step(runner, {}, { GITHUB_BASE_REF: "proposal" }).status, 0);
  assert.is(step(runner, { "trust-from": "proposal" }, { GITHUB_BASE_REF: "main" }).status, 0);
});

test("nor can a tag that is named like the trusted branch", async () => {
  const [world, laptop] = team("laptop");
  const stranger = await signer("stranger", laptop);
  tamper(world.remote, [(await stranger.sign()).file]);
  laptop.commit({ [MESH]: meshOf(laptop.key, stranger.key) });
  for (const name of ["HEAD", "main", "refs/heads/main"]) laptop.git("push", "-q", "origin", `HEAD:refs/tags/${name}`);
  for (const given of [{}, { "trust-from": "main" }]) assert.is(step(checkOut(world), given).outputs.untrusted, "1");
});

test("what a store says is neither a workflow command nor markup", () => {
  const [world, laptop] = team("laptop");
  leave(laptop, "One.");
  const names = ["a\n::stop-commands::x", "##[add-mask]b", "c%0A::notice::d", "```\n# e <img src=x>", "f\r\u001b[2J"];
  tamper(world.remote, names.map((name) => [JSON.stringify(`records/${name}`).replace("\\u001b", "\\033"), "{}"]));
  const runner = checkOut(world);
  assert.is(step(runner).status, 0, "a stray file is only a warning");
  const { status, log, summary } = step(runner, { strict: "true" });
  assert.is(status, 10);
  const rows = log.trimEnd().split("\n");
  assert.is(rows.pop(), "FAILED: 1 record admitted, 0 refused, 0 untrusted.");
  assert.is(rows.length, 5);
  for (const row of rows) assert.match(row, /^::warning title=majordomus::[^\x00-\x1f]+$/);
  assert.match(log, "c%250A::notice::d");
  assert.match(summary, "<img src=x>");
  assert.equal(summary.split(/[\r\n]/).filter((row) => row && !row.startsWith("    ")), [
    "### Continuity records failed verification",
    "1 record admitted, 0 refused, 0 untrusted.",
  ]);
});

test("a flood of findings is cut short, and counted whole", () => {
  const world = new World();
  tamper(world.remote, Array.from({ length: 300 }, (_, at) => [`records/${String(at).padStart(32, "0")}.json`, "{}"]));
  const { log, summary, outputs } = step(checkOut(world));
  assert.is(outputs.refused, "300");
  assert.is(log.match(/^::error/gm).length, 10);
  // The warning that there is no trust list is one more finding.
  assert.match(log, "290 more findings");
  assert.match(summary, "101 more findings");
});

test("each fault is one annotation with its remedy", () => {
  const world = new World();
  const runner = checkOut(world);
  const faults = [
    [{}, 12, "Check the input ref, or set allow-empty: true"],
    [{ strict: "yes" }, 2, "neither true nor false"],
    [{ "trust-from": "release" }, 12, "origin has no branch release"],
    [{ remote: "upstream" }, 12, "origin"],
  ];
  for (const [inputs, expected, words] of faults) {
    const { status, log, summary } = step(runner, inputs);
    assert.match(log, /^::error title=majordomus::.*\n$/);
    for (const text of [log, summary]) assert.match(text, words);
    assert.is(status, expected, log);
  }
  assert.is(step(runner.at(world.root), { "allow-empty": " True ", path: runner.dir }).status, 0);
  runner.git("remote", "set-url", "origin", join(world.root, "gone"));
  assert.match(step(runner).log, /^::error title=majordomus::Could not reach origin.*%0ACheck the remote/);
});

test("the line for other CI systems works on a shallow clone", () => {
  const [world, laptop] = team("laptop");
  laptop.json("init");
  merge(laptop);
  leave(laptop, "One.");
  const [line] = readFileSync(join(ROOT, "docs", "teams.md"), "utf8").match(/^git fetch .*majordomus .*$/m);
  const runner = checkOut(world);
  const script = `majordomus() { node '${download}/dist/majordomus.js' "$@"; }; ${line}`;
  assert.match(runner.exec(["sh", "-c", script]).stdout, /^OK: 1 record admitted/);
});

test("actionlint accepts the example workflow against action.yml", () => {
  const project = new World().clone("project");
  cpSync(download, project.path("action"), { recursive: true });
  const example = readFileSync(join(ROOT, "examples", "continuity.yml"), "utf8");
  const lint = (workflow) => {
    project.write(".github/workflows/continuity.yml", workflow);
    return project.exec([join(tools, "actionlint")]);
  };
  const local = example.replace(/uses: OWNER\S+/, "uses: ./action");
  for (const { status, stdout } of [lint(example), lint(local)]) assert.is(status, 0, stdout);
  assert.match(lint(local.replace("allow-empty", "allow-nothing")).stdout, "allow-nothing");
});

test.run();
