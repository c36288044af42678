// What Tab must do in any shell.
import { existsSync } from "node:fs";
import * as assert from "uvu/assert";
import { onTerminal, putOnPath } from "./terminal.ts";
import { World } from "./world.ts";

/** What is typed before Tab, and the arguments that the command must then get. */
const COMPLETIONS = [
  ["arr", "arrive"],
  ["continuity trust ret", "continuity trust retire"],
  ["help chec", "help checkpoint"],
  ["handover --res", "handover --resolve"],
  ["continuity verify --strict --backend n", "continuity verify --strict --backend noble"],
  ["continuity verify --backend=n", "continuity verify --backend=noble"],
  ["arrive --remote o", "arrive --remote origin"],
  ["leave --file READ", "leave --file README.md"],
  ["leave --file=READ", "leave --file=README.md"],
  ["--repo . completions f", "--repo . completions fish"],
  ["leave --objective READ", "leave --objective READ"],
];

/** `line` starts an interactive shell that reads `files` from its home, and whose prompt is `ready>`. */
export async function holdCompletions(line, files) {
  const machine = putOnPath(new World().clone("shell"));
  const home = machine.at(machine.home);
  for (const [path, text] of Object.entries(files)) home.write(path, text);
  // Control-A goes to the start of the line, where echo turns the completed command into text.
  const steps = COMPLETIONS.map((
    [typed],
    at,
  ) => [at === 0 ? /ready>/ : /noted\n[^]*ready>/, `majordomus ${typed}\t >>~/typed; echo noted\x01echo \r`]);
  const { text } = await onTerminal(machine, line, [...steps, [/noted\n[^]*ready>/, "exit\r"]]);
  assert.ok(existsSync(home.path("typed")), text);
  assert.equal(home.read("typed").trim().split("\n"), COMPLETIONS.map(([, whole]) => `majordomus ${whole}`));
}
