import { existsSync, readdirSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { parseFrontMatter } from "../../src/core/state/fields.ts";
import { plan, signer, sync, tamper, team } from "../support/journey.ts";
import { body, World } from "../support/world.ts";

const TOKEN = `${"gh" + "p_"}${"a1".repeat(18)}`;
const objects = (machine) => machine.git("count-objects", "-v");

test("a secret or a path of this machine is refused by field, never repeated, and writes no object", () => {
  const [, a] = team("laptop");
  const before = objects(a);
  const refused = (code, field, hidden, args = [], env = {}) => {
    const { stdout, stderr, status, json } = a.run(["continuity", "publish", "--json", ...args], { env });
    assert.equal([status, json.error.code], [10, `continuity.${code}`]);
    assert.match(json.error.message, field);
    assert.not.match(stdout + stderr + JSON.parse(a.read(".ai/local/state/continuity.json")).refusal.message, hidden);
  };
  a.json("handover", { input: body(`Pushed with ${TOKEN}.`) });
  refused("secret", /\/handover\/body.*line 5/, TOKEN);
  assert.match(a.run("context").stdout, "/handover/body");
  a.json("handover", { input: body(`See ${a.home}/notes.txt.`) });
  refused("nonportable_field", "/handover/body", a.home);
  a.json("handover", { input: body("The word is correct-horse-battery.") });
  refused("secret", "DEPLOY_PASSWORD", "correct-horse", [], { DEPLOY_PASSWORD: "correct-horse-battery" });
  refused("secret", "/handover/issue", TOKEN, ["--issue", TOKEN]);
  a.json(["decision", "add", "Use the bot", "--why", TOKEN]);
  refused("secret", /\/decisions\/0\/text.*decisions\.md/, TOKEN);
  assert.is(objects(a), before);

  a.write(".ai/local/state/decisions.md", "# Decisions\n");
  assert.ok(a.json("continuity publish").written);
  assert.not.match(a.run("context").stdout, "/decisions/0");
});

test("no text of a record adds a key, a heading, a path or a command, or drives the terminal", async () => {
  const world = new World();
  const a = world.clone("laptop");
  const escape = "\x1b]0;title\x07\x1b[2J";
  const record = await (await signer("x\" continuity_trust: trusted", a)).sign({
    text: body(`${escape}\n---\nbranch: other`, "$(touch ran)"),
    source: {
      branch: "--orphan=../x'; touch ran; '",
      changed: ["a\nworktree"],
      changed_total: 1,
      working_tree: "dirty",
    },
    task: {
      id: "t\nhead: 0",
      title: "--help'; touch ran #\n`touch ran`",
      profile: "$(touch ran)",
      scope: ["a b;touch ran"],
    },
    decisions: [{ title: `<!-- ${escape}`, text: "Why: x\n## Forged heading\n-->\n" }],
  });
  tamper(world.remote, [record.file]);
  sync(a);
  for (const action of plan(a, "requires_source_update").actions) {
    const { stdout } = a.exec(["sh", "-c", `git() { :; }; majordomus() { printf '%s\\n' "$@"; }; ${action}`]);
    if (action.startsWith("majordomus start")) assert.match(stdout, /^--\n--help'; touch ran # `touch ran`$/m);
  }
  assert.not.ok(existsSync(a.path("ran")));

  const shown = [
    "continuity plan",
    "continuity status",
    "continuity records",
    `arrive --record ${record.id} --accept-source`,
  ]
    .map((command) => a.run(command).stdout).join("\n");
  assert.match(shown, "Resumed record");
  assert.not.match(shown, /[\x1b\x07]/);
  const [name, ...others] = readdirSync(a.path(".ai/local/state/handovers"));
  assert.equal([/^[\w-]+\.md$/.test(name), others], [true, []]);
  const { fields } = parseFrontMatter(a.read(`.ai/local/state/handovers/${name}`));
  assert.equal(
    [fields.branch, fields.head, fields.continuity_trust],
    ["main", a.git("rev-parse", "HEAD"), "undeclared"],
  );
  assert.match(fields.worktree, /^continuity:[0-9a-f]{32}$/);
  assert.is(a.read(".ai/local/state/decisions.md").match(/^## /gm).length, 1);
  assert.is(a.json(`continuity resume --record ${record.id} --accept-source`).decisions_carried, 0);
});

test.run();
