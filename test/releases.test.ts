// What the first release stored still opens, and that release still reads what is written now.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { briefed, holds, hook, lacks } from "./support/episodes.ts";
import { merge, STORE, storedRecord, team } from "./support/journey.ts";
import { ROOT } from "./support/shared.ts";
import { body, BUNDLE, Machine, temporaryFolder, World } from "./support/world.ts";

/** A remote's history, and the second of two devices in mid-session. Its key's seed is the hash of its label. */
const FIRST = JSON.parse(readFileSync(join(ROOT, "test/fixtures/first-release.json"), "utf8"));

function restored() {
  const world = new World();
  world.remote.exec(["git", "fast-import", "--quiet", "--force"], { input: FIRST.history });
  const desktop = world.clone("desktop");
  desktop.git("fetch", "-q", "origin", `${STORE}:${STORE}`);
  for (const [path, text] of Object.entries(FIRST.files)) {
    desktop.write(path, text.replaceAll("<checkout>", desktop.dir));
  }
  const seed = createHash("sha256").update("desktop").digest("hex");
  desktop.write("../home/.local/state/majordomus/node.json", FIRST.key_file.replace("<seed>", seed));
  desktop.write(".ai/repo/policy.yaml", "session:\n  freshness:\n    stale_minutes: 99999999\n");
  return { world, desktop };
}

test("the first release's store, state, trust list, key and export open whole", () => {
  const { world, desktop } = restored();
  desktop.json("doctor");
  const parts = [
    "signer trusted",
    "> Write its tests.",
    "Which encoding?",
    "Half of the tests",
    "Whole cents",
    "Stream rows",
  ];
  holds(desktop.run("context").stdout, ...parts, "> notes.txt");
  const { position } = desktop.json("continuity status");
  desktop.commit({ "src/a.ts": "1" });
  hook(desktop, "end", "s1");
  const { record } = desktop.json("leave").publish;
  assert.equal([record.parent, record.device.label], [position.record, "desktop"]);
  const { handover, decisions } = storedRecord(desktop, record.id);
  holds(handover.body, "had it:\nThe parser is done.");
  lacks(handover.body, "> ");
  const questions = decisions.filter(({ text }) => text.startsWith("Questions:"));
  assert.equal([decisions.length - questions.length, questions.length], [2, 1]);
  assert.ok(world.remote.json("continuity verify --strict").ok);
  assert.is(world.clone("third").json("continuity import", { input: FIRST.export }).imported, 1);
});

const folder = temporaryFolder();
const unpack = `git -C "$0" archive ${FIRST.made_by} dist package.json | tar -x`;
// A shallow clone, or a copy with no history, lacks that commit.
const withHistory = new Machine(folder, folder).exec(["sh", "-c", unpack, ROOT]).status === 0 ? test : test.skip;

withHistory("the first release works beside this one, in the same repository and in the same checkout", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  const older = (machine) =>
    Object.assign(machine.at(machine.dir), {
      command: machine.command.map((word) => word === BUNDLE ? join(folder, "dist/majordomus.js") : word),
    });
  laptop.json("capture install --provider codex");
  merge(laptop, desktop);
  laptop.write(
    ".ai/local/state/decisions.md",
    Array.from({ length: 40 }, (_, at) => `## Choice ${at}\nWhy: so\n`).join(""),
  );
  laptop.write("half-done.txt", "1");
  laptop.json("leave --carry", {
    input: `# Port\n## Traps\nKEY=${["ghp", "x".repeat(36)].join("_")}\n## Next steps\nRun it.\n`,
  });
  holds(older(desktop).json("arrive").briefing, "> Run it.");
  older(desktop).json("leave", { input: body("Ran.") });
  holds(laptop.json("arrive").briefing, "> Ran.");
  assert.is(desktop.json("arrive --take").code.outcome, "taken");
  laptop.json("leave --next Ship");
  for (const line of ["doctor", "continuity status", "continuity verify --strict"]) older(laptop).json(line);
  holds(briefed(older(laptop), "a"), "> Ship");
});

test.run();
