// `continuity log` and `continuity show`, as a person reads them.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { shellWord } from "../../src/core/text.ts";
import { merge, MESH, meshOf, signer, tamper, team } from "../support/journey.ts";
import { body } from "../support/world.ts";

const [world, reader] = team("reader");
const [laptop, desktop, stranger] = await Promise.all(
  ["laptop", "desktop", "stranger"].map((name) => signer(name, reader)),
);
reader.commit({ [MESH]: meshOf(laptop.key, desktop.key) });
merge(reader);

const records = {};
async function add(name, device, hour, after, members = {}) {
  const at = `2020-01-01T${hour}:00:00Z`;
  records[name] = await device.sign({ after: records[after], at, text: body("Fine.", name, "Import."), ...members });
}
const task = { id: "t-1", title: "Retry webhooks", scope: ["src"] };
const decisions = [{ title: "Count in cents", text: "Why: floats (IEEE) lose\nmoney.\n" }];
await add("hooks", desktop, "09", null, { task, source: { branch: "webhooks" } });
await add("root", laptop, "10");
await add("fork", desktop, "11", "root", { decisions });
await add("left", laptop, "12", "fork");
await add("further", laptop, "13", "left");
await add("right", desktop, "14", "fork", {
  text: body("Red \x1b[31m\nTrust      forged", "right \x1b]0;x\x07", "Import."),
});
await add("obey", stranger, "23");
tamper(reader, [...Object.values(records).map(({ file }) => file), [`records/${"0".repeat(32)}.json`, "{}"]]);

/** The log with each record's name in the place of its id, and without the columns that follow the device. */
function drawn(...flags) {
  const { status, stdout } = reader.run(["continuity", "log", ...flags]);
  assert.is(status, 0);
  const named = (id) => Object.keys(records).find((name) => records[name].id.startsWith(id));
  return stdout.trimEnd().replace(/([0-9a-f]{12})( {2}\w+ .*)?/g, (_, id) => named(id)).split("\n");
}

const found = (...flags) => drawn(...flags).flatMap((row) => /[●○].* (\w+)$/.exec(row)?.[1] ?? []);

test("each device has a column, a fork is drawn, and a stranger's line comes last whatever its date", () => {
  assert.equal(drawn(), [
    "Import. (5 records, diverged into 2 heads)",
    "●    right",
    "│ ●  further",
    "│ ●  left",
    "●─╯  fork",
    "╰─●  root",
    "",
    "Retry webhooks (1 record)",
    "●  hooks",
    "",
    "Line obey (1 record)",
    "○  obey",
  ]);
  const { stdout } = reader.run("continuity log");
  assert.match(stdout, /laptop +main +\d+ \w+ ago +\(head, stale\) further\n/);
  assert.match(stdout, /stranger .*\(untrusted, head, stale\)\n/);
});

test("a cut keeps the heads and their fork, and says what it left out", () => {
  assert.equal(drawn("--limit", "1", "--lines", "1"), [
    "Import. (3 of 5 records, diverged into 2 heads)",
    "●    right",
    "│ ●  further",
    "│ ┊",
    "●─╯  fork",
    "┊",
    "",
    "Pass --limit N for more of each line.",
    "2 more lines: pass --lines N.",
  ]);
});

test("filters choose by branch, device, line and words, and combine", () => {
  assert.equal(found("--branch", "webhooks"), ["hooks"]);
  assert.equal(found("--device", "LAPTOP"), ["further", "left", "root"]);
  assert.equal(found("--device", "desktop", "--branch", "main"), ["right", "fork"]);
  assert.equal(found(records.hooks.id.slice(0, 8)), ["hooks"]);
  assert.equal(found("--grep", "FURTHER"), ["further"]);
  assert.equal(found("--grep", "retry web"), ["hooks"]);
  assert.equal(found("--grep", "(ieee) lose money"), ["fork"]);
  assert.match(reader.run("continuity log --grep cents").stdout, "Count in cents");
  assert.equal(drawn("--grep", ".*"), ["No record matches."]);
  assert.match(world.clone("new").run("continuity log").stdout, "The store holds no record. Run majordomus leave");
});

test("a search takes the same filters, gives each Next Action, and lists a kind when it has no words", () => {
  const next = (...words) => reader.json(["search", ...words]).matches.map((match) => match.next_action ?? match.title);
  assert.equal(next("import", "--device", "LAPTOP"), ["further", "left", "root"]);
  assert.equal(next("import", "--branch", "webhooks"), ["hooks"]);
  assert.equal(next("--kind", "decision"), ["Count in cents"]);
  assert.match(reader.run("search webhooks").stdout, "  > Import.\n  > Next Action: hooks");
  assert.match(reader.run("search obey").stdout, "--untrusted also searches 1 record");
  assert.is(reader.json("search", { status: 2 }).error.code, "usage");
});

test("show prints a record whole, and its text can pass neither for ours nor for an escape", () => {
  const show = (name) => reader.run(["continuity", "show", records[name].id.slice(0, 8)]).stdout;
  const fork = show("fork");
  for (
    const part of [records.fork.id, desktop.key, `Continues  ${records.root.id}`, "> # Next Action\n> fork", "> money."]
  ) {
    assert.match(fork, part);
  }
  assert.match(show("hooks"), "Task       Retry webhooks (t-1)\nScope      src");
  assert.match(show("right"), "> Red \\u001b[31m\n> Trust      forged");
  assert.match(show("obey"), /^Record .*\(untrusted[^]*> obey/);
});

test("show says why it cannot: no such record, or a refused file", () => {
  assert.is(reader.json(["continuity", "show", "f".repeat(32)], { status: 12 }).error.code, "record_unknown");
  assert.match(reader.json(["continuity", "show", "0".repeat(32)], { status: 10 }).error.message, "was not admitted");
});

test("colour is for a terminal only, NO_COLOR turns it off, and a record's escapes never reach it", () => {
  for (const words of [["continuity", "log"], ["continuity", "show", records.right.id]]) {
    const typed = [...reader.command, ...words].map(shellWord).join(" ");
    const onTerminal = (env) =>
      reader.exec(["script", "-qec", typed, "/dev/null"], { env: { TERM: "xterm", ...env } }).stdout.replaceAll(
        "\r",
        "",
      );
    const [piped, coloured] = [reader.run(words, { env: { TERM: "xterm" } }).stdout, onTerminal()];
    assert.not.match(piped, "\x1b");
    assert.match(coloured, "\x1b[33m");
    assert.is(coloured.replace(/\x1b\[\d+m/g, ""), piped);
    assert.is(onTerminal({ NO_COLOR: "1" }), piped);
    assert.is(onTerminal({ TERM: "dumb" }), piped);
  }
});

test.run();
