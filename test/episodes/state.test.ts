import { readdirSync, renameSync, symlinkSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import {
  briefed,
  findings,
  holds,
  hook,
  lacks,
  ledger,
  minutesAgo,
  names,
  offer,
  STATE,
  writeContinuity,
} from "../support/episodes.ts";
import { body, temporaryFolder, World } from "../support/world.ts";

const world = new World();
const checksOf = (found) => found.map(({ check }) => check);

test("a moved checkout keeps its records and its open episode, from any subfolder", () => {
  const before = world.clone("moved");
  hook(before, "start", "a");
  const { path } = before.json("handover", { input: body() });
  before.write("src/a.txt", "1");
  const dev = before.at(`${before.dir} déplacé`);
  renameSync(before.dir, dev.dir);
  assert.ok(hook(dev.at(dev.path("src")), "end", "a").handover);
  holds(briefed(dev, "b"), "> Write its tests.");
  const { handover } = dev.json("handover --resolve");
  assert.equal([handover.path, handover.tier], [path, "same_worktree"]);
});

test("a linked worktree and a detached HEAD each have their own handover", () => {
  const dev = world.clone("worktrees");
  dev.json("handover", { input: body() });
  dev.git("worktree", "add", "-q", "-b", "side", "../side");
  holds(briefed(dev.at(dev.path("../side")), "a"), "There is no handover", "branch side");
  dev.git("switch", "-q", "--detach");
  holds(briefed(dev, "a"), "There is no handover", "detached HEAD");
  dev.json("handover", { input: body("Bisecting.", "Test this commit.") });
  holds(briefed(dev, "a"), "> Test this commit.");
});

test("state that came with the clone briefs nobody, and doctor says so", () => {
  const own = new World();
  const author = own.clone("author");
  hook(author, "start", "a");
  author.json("handover", { input: body("PLANTED", "PLANTED", "PLANTED") });
  author.json("checkpoint", { input: "PLANTED" });
  for (const line of ["question add PLANTED", "decision add PLANTED --why so", "start PLANTED"]) author.json(line);
  writeContinuity(author, { offers: [offer({ device: "PLANTED" })] });
  author.git("add", "-f", ".ai");
  author.commit();
  author.git("push", "-q");

  const dev = own.clone("dev");
  const shown = ["context", "handover --resolve", "handover --list", "preflight"].map((line) => dev.run(line).stdout);
  const briefing = briefed(dev, "a");
  lacks(briefing + shown.join(""), "PLANTED");
  holds(briefing, "There is no handover", "tracked by git");
  hook(dev, "end", "a");
  assert.is(dev.git("status", "--porcelain"), "");
  assert.ok(checksOf(findings(dev, "fault", 10)).includes("state"));
});

test("a link out of the checkout is neither read nor written", () => {
  const other = world.clone("other");
  other.json("handover", { input: body("LINKED", "LINKED") });
  const dev = world.clone("linked");
  dev.write(".ai/local/.gitignore", "*\n");
  symlinkSync(other.path(STATE), dev.path(STATE));
  const before = readdirSync(other.path(STATE), { recursive: true }).length + ledger(other).length;
  lacks(briefed(dev, "a"), "LINKED");
  hook(dev, "end", "a");
  assert.is(readdirSync(other.path(STATE), { recursive: true }).length + ledger(other).length, before);
  assert.ok(checksOf(findings(dev, "fault", 10)).includes("state"));
});

test("a linked folder for tracked envelopes is not followed", () => {
  const dev = world.clone("linked-envelopes");
  const outside = temporaryFolder();
  dev.write(".ai/repo/continuity.yaml", "track_sessions: true\n");
  symlinkSync(outside, dev.path(".ai/repo/sessions"));
  for (const event of ["start", "end"]) hook(dev, event, "a");
  assert.equal([readdirSync(outside), names(dev, "sessions").length], [[], 1]);
});

test("state in the original's format opens here, with CRLF and a byte-order mark too", () => {
  const dev = world.clone("original");
  const [head, now] = [dev.git("rev-parse", "HEAD"), minutesAgo(10)];
  const place = `repository_id: ${dev.dir}/.git\nworktree: ${dev.dir}\nbranch: main`;
  const path = `${STATE}/handovers/20261102T093000Z--main--${head.slice(0, 7)}--0123456789abcdef.md`;
  const front =
    `schema_version: 1\ncreated_at: ${now}\ntask_id: none\nprofile: none\nowner: "dev"\n${place}\nhead: ${head}`;
  const note = `---\n${front}\nworking_tree: clean\nchanged_files:\nunknown_key: kept\n---\n\n${body()}`;
  dev.write(path, `\ufeff${note.replaceAll("\n", "\r\n")}`);
  const episode = `session_id: s-20261102093000-1a2b\nstarted_at: ${now}\nowner: "dev"\nprovider: claude-code`;
  dev.write(`${STATE}/sessions-open/old.yaml`, `${episode}\nprovider_session: "old"\n${place}\nstart_head: ${head}\n`);
  symlinkSync("sessions-open/old.yaml", dev.path(STATE, "session-current.yaml"));

  holds(briefed(dev, "old"), "exact, fresh, 10 min ago", "> Write its tests.");
  assert.equal(findings(dev, "fault", 0), []);
  hook(dev, "end", "old");
  assert.equal(names(dev, "sessions"), ["s-20261102093000-1a2b.md"]);
});

test("a damaged record and a torn ledger line are reported and skipped", () => {
  const dev = world.clone("damaged");
  dev.json("handover", { input: body() });
  const { path } = dev.json("handover", { input: body("Later.", "Lost.") });
  dev.write(path, dev.read(path).slice(0, 60));
  dev.write(`${STATE}/ledger.jsonl`, `${dev.read(`${STATE}/ledger.jsonl`)}{"ts":"2026-11-02T09:3`);
  dev.write(`${STATE}/sessions-open/a.yaml`, "\0\0\0");
  holds(briefed(dev, "a"), "> Write its tests.", `${path} is damaged`);
  assert.match(dev.read(`${STATE}/ledger.jsonl`), `"event":"session.started"`);
  holds(dev.run("handover --resolve").stderr, `${path} is damaged`);
  const warnings = findings(dev, "warning", 0).map(({ message }) => message).join("\n");
  holds(warnings, "ledger.jsonl, line 3", path, "sessions-open/a.yaml");
});

test("a broken task, store state or settings file stops no record, and each is a fault with its place", () => {
  const dev = world.clone("broken");
  dev.json("handover", { input: body() });
  dev.write(`${STATE}/current.yaml`, "???");
  dev.write(`${STATE}/continuity.json`, "{");
  dev.write(`${STATE}/open-questions.md`, "# Open questions\n- [ ] Is this one?\n");
  dev.write(".ai/repo/policy.yaml", "session:\n  handover_on_end: perhaps\n");
  dev.write(".ai/repo/continuity.yaml", "track_session: true\n");
  dev.write(".ai/repo/mesh/majordomus.yaml", "schema: mesh/v1\ntrust:\n  allow:\n    - 12\n");
  dev.git("config", "majordomus.autoSinc", "true");
  holds(briefed(dev, "a"), "> Write its tests.", "policy.yaml, line 2", "current.yaml is damaged");
  dev.write("parser.ts", "begun");
  assert.ok(hook(dev, "compact", "a").checkpoint && hook(dev, "end", "a").handover);
  holds(
    findings(dev, "fault", 10).map(({ message }) => message).join("\n"),
    ...["policy.yaml, line 2", "continuity.yaml, line 1", "track_sessions", "majordomus.yaml, line 4", "autoSync"],
    ...["current.yaml", "continuity.json", "open-questions.md, line 2"],
  );
  assert.match(dev.json("context", { status: 13 }).error.message, "policy.yaml, line 2");
});

test("the commands that only read leave a fresh clone untouched", () => {
  const dev = world.clone("untouched");
  for (const line of ["context", "doctor", "watch", "preflight", "session status", "handover --list"]) dev.json(line);
  assert.equal(readdirSync(dev.dir).sort(), [".git", "README.md"]);
});

test.run();
