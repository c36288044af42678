import { test } from "uvu";
import * as assert from "uvu/assert";
import { World } from "../support/world.ts";

const world = new World();
const machine = world.clone("laptop");

const SLIPS = {
  "arive": "Did you mean majordomus arrive?",
  "publish": "Did you mean majordomus continuity publish?",
  "contnuity plna": "Did you mean majordomus continuity plan?",
  "continuity add": "Did you mean majordomus continuity trust add?",
  "continuity ver": "Did you mean majordomus continuity verify?",
  "--verison": "Did you mean majordomus --version?",
  "foo": "There is no command foo. Run majordomus --help.",
  "constructor": "There is no command constructor.",
  "arrive --recrod 3fa9c1": "Did you mean --record?",
  "arrive 3fa9c1": "Did you mean --record 3fa9c1?",
  "arrive --record": "--record needs a value.",
  "arrive --ref a --ref b": "--ref: give it once.",
  "arrive -j": "Flags have long names only",
  "handover list": "Did you mean --list?",
  "start Round VAT": "Put quotes around text",
  "start": "TITLE is required.",
  "continuity verify --jobs many": "--jobs must be a whole number of at least 1.",
  "completions csh": "SHELL must be one of bash, zsh, fish.",
};

for (const [line, advice] of Object.entries(SLIPS)) {
  test(`majordomus ${line} is refused in one line that ends with what to run`, () => {
    const { status, stdout, stderr } = machine.run(line);
    assert.equal([status, stdout], [2, ""]);
    assert.match(stderr, advice);
    assert.match(stderr, /^majordomus: .*(Run|Did you mean) majordomus [a-z -]+[.?]\n$/);
  });
}

test("a word in the wrong place is not repeated when it could be a secret", () => {
  const secret = `ghp_${"a1B2".repeat(9)}`;
  for (const words of [[secret], ["decision", secret], ["arrive", secret], ["arrive", `--token=${secret}`]]) {
    const { status, stderr } = machine.run(words);
    assert.is(status, 2);
    assert.not.match(stderr, "a1B2");
  }
});

test("with --json a slip is a value on standard output", () => {
  assert.is(machine.json("arive", { status: 2 }).error.code, "usage");
});

test("a value may start with a dash, and common flags may come first", () => {
  const elsewhere = world.machine("elsewhere");
  elsewhere.json(["--repo", machine.dir, "checkpoint", "--body", "- invoices done"]);
  assert.match(machine.run("checkpoint --show").stdout, "- invoices done");
});

test("a stack is shown only with the debug switch", () => {
  const broken = world.clone("broken");
  broken.write(".ai", "a file, where a folder must go");
  const line = "checkpoint --body Done.";
  const { status, stderr } = broken.run(line);
  assert.is(status, 13);
  assert.match(stderr, /^majordomus: .*\n$/);
  assert.match(broken.run(line, { env: { MAJORDOMUS_DEBUG: "1" } }).stderr, /^ +at /m);
});

test.run();
