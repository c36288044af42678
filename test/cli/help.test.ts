import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { loadAll } from "../../src/features/registry.ts";
import { parseArguments } from "../../src/surfaces/cli/arguments.ts";
import { COMMANDS, GROUPS, stemOf, TOPICS } from "../../src/surfaces/cli/commands.ts";
import { commandHelp } from "../../src/surfaces/cli/help.ts";
import { membersOf } from "../../src/surfaces/cli/members.ts";
import { route } from "../../src/surfaces/cli/route.ts";
import { ROOT } from "../support/shared.ts";
import { onTerminal, putOnPath } from "../support/terminal.ts";
import { World } from "../support/world.ts";

const outside = putOnPath(new World().machine("outside"));
const operations = await loadAll(COMMANDS);

test("every command is under a heading, and every word that leads to one has a summary", () => {
  const stems = Object.keys(COMMANDS).map(stemOf);
  assert.equal(Object.values(TOPICS).flat().sort(), [...new Set(stems.map(([word]) => word))].sort());
  const leading = stems.filter((stem) => stem.length > 1).map((stem) => stem.slice(0, -1).join(" "));
  assert.equal(Object.keys(GROUPS).sort(), [...new Set(leading)].sort());
});

test("each command's help explains every input and ends with its example", async () => {
  for (const operation of operations) {
    const help = await commandHelp(operation);
    assert.ok(help.endsWith(`Example:\n  ${operation.example}`), operation.command);
    for (const { spelling, description } of membersOf(operation)) {
      assert.ok(description && help.includes(`\n  ${spelling} `), `${operation.command} ${spelling}`);
    }
  }
});

test("each example, as a shell splits it, is a valid use of its own command", async () => {
  for (const operation of operations) {
    const line = `majordomus() { printf '%s\\0' "$@" >&2; }; ${operation.example}`;
    const words = outside.exec(["sh", "-c", line], { env: { KEY: "ab".repeat(32) } }).stderr.split("\0").slice(0, -1);
    const { command, rest } = route(words, Object.keys(COMMANDS));
    assert.is(command, operation.command);
    await parseArguments(operation, rest, []);
  }
});

test("help needs no repository, and is the same however it is asked for", () => {
  const ways = [
    [/Every day:\n {2}setup/, [], "--help", "-h", "help"],
    [/retire +\w/, "continuity trust", "help continuity trust"],
    [/Usage: majordomus handover --list/, "handover --list -h", "help handover --list"],
    [/--shell SHELL/, "preflight --help", "help preflight"],
    [/--provider/, "capture session --help", "help capture session"],
  ];
  for (const [expected, ...lines] of ways) {
    const [first, ...others] = lines.map((line) => outside.run(line));
    assert.match(first.stdout, expected);
    for (const { status, stdout, stderr } of others) assert.equal([status, stdout, stderr], [0, first.stdout, ""]);
  }
});

test("the version is the package's", () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const line of ["--version", "-V", "version"]) assert.is(outside.run(line).stdout, `majordomus ${version}\n`);
});

test("on a terminal, help fits the width, and has colour unless that is turned off", async () => {
  const { raw, text } = await onTerminal(outside, "majordomus --help");
  assert.match(raw, "\x1b[1mEvery day:");
  assert.equal(text.split("\n").filter((line) => line.length > 80), []);
  assert.is((await onTerminal(outside, "majordomus --help", [], { NO_COLOR: "1" })).raw.replaceAll("\r", ""), text);
});

test.run();
