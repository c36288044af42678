// Who can read a private record, and what they refuse.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holds } from "../support/episodes.ts";
import { codes, merge, MESH, meshOf, signer, storedRecord, tamper } from "../support/journey.ts";
import { devices } from "../support/private.ts";
import { body } from "../support/world.ts";

const PRIVATE = ".ai/repo/private.yaml";
const leave = (machine, flags, state) => machine.json(`leave ${flags}`.trim(), { input: body(state) }).publish;

test("a new device gets the work by one command, and a removed one reads nothing newer", async () => {
  const [world, laptop, desktop, tablet] = devices(2, "laptop", "desktop", "tablet");
  assert.ok(laptop.json("setup --private").private);
  const first = leave(laptop, "", "One.").record.id;
  desktop.json("arrive");
  assert.equal(codes(tablet.json(`arrive --record ${first}`, { status: 10 }).plan.blockers), ["record_private"]);

  // The device that resumed last has no handover of its own to send.
  assert.ok(desktop.json(["pair", tablet.code]).private_work);
  assert.not(tablet.json(["pair", desktop.code]).private_work);
  assert.equal(desktop.json("leave").publish.readers.toSorted(), ["desktop", "laptop", "tablet"]);
  holds(tablet.json("arrive").briefing, "> Write its tests.");
  assert.is(desktop.json("leave").publish.written, false);

  desktop.json("pair --remove tablet");
  desktop.json(`continuity trust retire ${laptop.key}`);
  assert.equal(leave(desktop, "", "Two.").readers, ["desktop"]);
  const { resumed, briefing } = tablet.json("arrive");
  assert.not(resumed);
  holds(briefing, "private, for 1 device");

  const copier = await signer("copier", laptop);
  const copy = await copier.sign({ text: storedRecord(laptop, first).handover.body });
  tamper(world.remote, [copy.file]);
  const { plan, sync } = laptop.json(`arrive --record ${copy.id}`, { status: 10 });
  assert.equal([codes(plan.blockers), sync.resumable], [["private_copied"], []]);
});

test("the default branch can require privacy and propose readers, whom only a person confirms", () => {
  const [, laptop, colleague] = devices(1, "laptop", "colleague");
  laptop.write(PRIVATE, "required: true\nreaders: trust-list\n");
  laptop.write(MESH, meshOf(laptop.key, colleague.key));
  assert.equal(leave(laptop, "--private --accept-readers", "Not merged.").readers, ["laptop"]);
  merge(laptop, colleague);

  assert.is(colleague.json("leave --public", { input: body(), status: 10 }).error.code, "private_required");
  assert.is(colleague.json("continuity auto-sync").outcome, "published");
  assert.equal(colleague.json("continuity records").records.map(({ private_for }) => private_for), [1, 1]);
  holds(leave(laptop, "", "Proposed.").warnings[0], "--accept-readers", colleague.key.slice(0, 16));
  const { record, readers } = laptop.json("leave --accept-readers").publish;
  assert.is(readers.length, 2);
  assert.is(colleague.json(`arrive --record ${record.id}`).plan.current_state, "Proposed.");
});

test("the limit is stated, and --fit keeps to it", () => {
  const [, laptop] = devices(1, "laptop");
  for (let at = 0; at < 3; at++) laptop.json(["decision", "add", `Choice ${at}`, "--why", "so ".repeat(1000)]);
  const input = `${body("word ".repeat(3000))}\n# References\n${"a line\n".repeat(1000)}`;
  holds(laptop.json("leave --private", { input, status: 10 }).error.message, "may have 19900", "--fit");
  const { notices, record } = laptop.json("leave --fit").publish;
  assert.is(record.private_for, 1);
  holds(notices.join(), "References", "no room for the oldest 1 decision");
});

test.run();
