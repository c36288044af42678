// Most tests run the command line in a warm process, with its surroundings as a value. That must match the real
// program.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { storedRecord, team } from "../support/journey.ts";
import { body } from "../support/world.ts";

test("a command prints the same and ends the same in the warm process as in its own", () => {
  const [world, laptop] = team("laptop");
  laptop.json("leave", { input: body() });
  laptop.write("notes/empty.md", body(" "));
  const cases = [
    ["continuity records --json"],
    ["continuity device --json", { env: { HOME: world.machine("other").home } }],
    ["handover --file empty.md", { cwd: laptop.path("notes") }],
    ["continuity verify --repo project", { cwd: laptop.path("..") }],
    ["handover", { input: "naïve".repeat(300_000) }],
    ["leave --help"],
    ["arive"],
  ];
  for (const [line, options] of cases) {
    const [warm, own] = [false, true].map((ownProcess) => {
      const { status, stdout, stderr } = laptop.run(line, { ...options, ownProcess });
      return { status, stdout, stderr };
    });
    assert.equal(warm, own, line);
  }
});

test("a command reads the clock that it is given, and the next one the real clock", () => {
  const [, laptop] = team("laptop");
  const leftAt = (state, options) =>
    storedRecord(laptop, laptop.json("leave", { input: body(state), ...options }).publish.record.id).published_at;
  laptop.clock = () => new Date("2026-05-04T09:00:00Z");
  assert.is(leftAt("First."), "2026-05-04T09:00:00Z");
  assert.is(leftAt("Second.", { now: new Date("2026-05-05T10:00:00Z") }), "2026-05-05T10:00:00Z");
  laptop.clock = undefined;
  assert.ok(Math.abs(Date.parse(leftAt("Third.")) - Date.now()) < 600_000);
});

test.run();
