import { test } from "uvu";
import * as assert from "uvu/assert";
import { held, leave, storedRecord, team } from "../support/journey.ts";
import { onTerminal, putOnPath } from "../support/terminal.ts";
import { body } from "../support/world.ts";

const TASK = ".ai/local/state/current.yaml";

test("backing out of the editor publishes nothing, and saving it publishes what was typed", async () => {
  const [world, laptop] = team("laptop");
  putOnPath(laptop);
  const first = leave(laptop, "Before the change.");
  laptop.commit({ "parser.ts": "done" });

  const backedOut = await onTerminal(laptop, "majordomus leave", [], { EDITOR: "true" });
  assert.is(backedOut.status, 10, backedOut.text);
  assert.match(backedOut.text, "nothing was published");
  assert.equal([held(laptop), held(world.remote)], [[first], [first]]);

  laptop.write("../typed.md", body("After the change."));
  const saved = await onTerminal(laptop, "majordomus leave", [], { EDITOR: "cp ../typed.md" });
  assert.is(saved.status, 0, saved.text);
  const second = held(world.remote).find((id) => id !== first);
  assert.is(storedRecord(laptop, second).handover.body, body("After the change."));
});

test("on a terminal, the handover just written leaves with no editor", async () => {
  const [world, laptop] = team("laptop");
  putOnPath(laptop).json("handover", { input: body("Just written.") });
  const { status, text } = await onTerminal(laptop, "majordomus leave", [], { EDITOR: "false" });
  assert.is(status, 0, text);
  assert.is(storedRecord(laptop, held(world.remote)[0]).handover.body, body("Just written."));
});

test("--close hands the task over when the handover is already written, and not when there is none", () => {
  const [, laptop] = team("laptop");
  laptop.json("start Importer");
  assert.is(laptop.json("leave --close", { status: 12 }).error.code, "handover_missing");
  assert.match(laptop.read(TASK), "outcome: active");

  laptop.json("handover", { input: body() });
  const { id } = laptop.json("leave --close").publish.record;
  assert.match(laptop.read(TASK), "outcome: handed_over");
  assert.is(storedRecord(laptop, id).task.outcome, "handed_over");
  assert.is(laptop.json("leave --close").publish.written, false);
});

test("--no-task is refused for a handover that is already written", () => {
  const [, laptop] = team("laptop");
  laptop.json("start Importer");
  laptop.json("handover", { input: body() });
  assert.match(laptop.json("leave --no-task", { status: 2 }).error.message, "Give its text");
  assert.is(laptop.json("continuity records").records.length, 0);
});

test.run();
