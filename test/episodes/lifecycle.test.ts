import { statSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import {
  briefed,
  envelopes,
  findings,
  holds,
  hook,
  hookLine,
  inside,
  lacks,
  ledger,
  names,
  pass,
  payload,
  record,
  STATE,
} from "../support/episodes.ts";
import { body, World } from "../support/world.ts";

const world = new World();

test("an episode with no task leaves a checkpoint, a handover and an envelope, each after its receipt", () => {
  const dev = world.clone("plain");
  holds(briefed(dev, "a"), "There is no handover for this branch.", "branch main", "working tree clean");
  const commit = dev.commit({ "src/vat.ts": "1" }, "Round VAT");
  dev.write("notes.txt", "1");
  dev.json(["question", "add", "Is https://example.com/vat or /srv/vat.md right?"]);
  const { checkpoint } = hook(dev, "compact", "a");
  const { handover } = hook(dev, "end", "a");

  const { fields, body } = record(dev, handover);
  assert.equal([fields.derived, fields.task_id, fields.changed_files], ["true", "none", ["notes.txt"]]);
  holds(body, "Round VAT", "src/vat.ts", "notes.txt", "right?", "# Next Action");
  assert.is(statSync(dev.path(handover)).mode & 0o777, 0o600);
  assert.equal(ledger(dev).map(({ event }) => event.replace("provider.event.", "")), [
    ...["received", "session.started", "question.opened"],
    ...["received", "task.checkpoint"],
    ...["received", "task.handed_over", "session.closed"],
  ]);
  const [envelope] = envelopes(dev);
  assert.equal(
    [envelope.schema, envelope.outcome, envelope.commits, envelope.checkpoints, envelope.handovers, envelope.questions],
    ["session/v1", "closed", [commit], [checkpoint], [handover], ["Is <location> or <location> right?"]],
  );
  lacks(JSON.stringify(envelope), world.root);
  assert.is(dev.git("status", "--porcelain"), "?? notes.txt");
});

test("a repeated start or end counts once, and an end with nothing open writes only its receipt", async () => {
  const dev = world.clone("repeats");
  const twice = (event) => Promise.all([1, 2].map(() => dev.start(hookLine(event), { input: payload(event, "a") })));
  await twice("start");
  assert.is(ledger(dev, "session.started").length, 1);
  dev.write("parser.ts", "begun");
  await twice("end");
  assert.equal([names(dev, "handovers").length, ledger(dev, "session.closed").length], [1, 1]);
  const before = ledger(dev).length;
  assert.equal(hook(dev, "end", "a"), {});
  assert.equal(ledger(dev).slice(before).map(({ event }) => event), ["provider.event.received"]);
  dev.json("doctor");
});

test("an unknown reason closes the episode as interrupted", () => {
  const dev = world.clone("reasons");
  hook(dev, "start", "a");
  hook(dev, "end", "a", "other");
  assert.is(envelopes(dev)[0].outcome, "interrupted");
});

test("an agent that gives no reason closes its episode only by writing a handover", () => {
  const dev = world.clone("codex");
  for (const session_id of ["silent", "writes"]) {
    const send = (event) =>
      dev.json(`capture session --provider codex --event ${event}`, { input: JSON.stringify({ session_id }) });
    send("start");
    if (session_id === "writes") dev.json("handover", { input: body(), env: { CODEX_THREAD_ID: session_id } });
    send("end");
  }
  assert.equal(ledger(dev, "session.closed").map(({ outcome }) => outcome), ["interrupted", "closed"]);
});

test("each kind of change earns a derived handover, and no change earns a recorded skip", () => {
  const dev = world.clone("novelty");
  dev.write("draft.txt", "1");
  dev.json("handover", { input: body() });
  const derives = (change) => {
    hook(dev, "start", "a");
    change();
    return hook(dev, "end", "a").handover !== undefined;
  };
  assert.not(derives(() => hook(dev, "compact", "a")));
  assert.match(ledger(dev, "provider.event.skipped")[0].reason, "nothing changed");
  assert.ok(derives(() => dev.write("draft.txt", "2")), "another edit of a file that was already changed");
  assert.ok(derives(() => dev.commit()), "a commit");
  assert.ok(derives(() => dev.json("checkpoint", { input: "Half done." })), "a checkpoint");
  assert.ok(derives(() => dev.json("decision add Stream --why size")), "a decision");
  assert.not(derives(() => {}));
});

test("two agents in one checkout keep their own work", async () => {
  const dev = world.clone("two");
  const agents = ["one", "two"];
  await Promise.all(agents.map((id) => dev.start(hookLine("start"), { input: payload("start", id) })));
  await Promise.all(agents.map((id) => dev.start("handover", inside(id, body("Begun.", `Finish part ${id}.`)))));
  for (const [id, other] of [agents, agents.toReversed()]) {
    const { handover } = dev.json("handover --resolve", inside(id));
    assert.equal([handover.tier, handover.next_action], ["same_episode", `Finish part ${id}.`]);
    lacks(briefed(dev, id), `Finish part ${other}.`);
  }
  dev.write("more.txt", "1");
  holds(record(dev, hook(dev, "end", "one").handover).body, "Finish part one.");
  assert.equal(dev.json("session status").episodes.map((episode) => episode.provider_session), ["two"]);
});

test("a command belongs to the episode that its environment names, and never to another session's", () => {
  const dev = world.clone("naming");
  dev.json("capture session --provider gemini --event start", { input: `{"session_id":"g"}` });
  for (const id of ["z", "a"]) hook(dev, "start", id);
  const current = (env, flags = "") => {
    const { current, episodes } = dev.json(`session status${flags}`, { env });
    return episodes.find(({ session_id }) => session_id === current)?.provider_session;
  };
  assert.is(current({}), "a");
  assert.is(current({ CLAUDE_CODE_SESSION_ID: "z", CLAUDECODE: "1" }), "z");
  assert.is(current({ GEMINI_CLI: "1" }), "g");
  assert.is(current({ CLAUDE_CODE_SESSION_ID: "unheard-of" }), undefined);
  assert.is(current({ CLAUDE_CODE_SESSION_ID: "a", MAJORDOMUS_PROVIDER_SESSION: "z" }), "z");
  assert.is(current({ MAJORDOMUS_PROVIDER_SESSION: "z" }, " --provider-session g"), "g");
});

test("a start closes an episode silent for 12 hours, and leaves one that is merely long", () => {
  const dev = world.clone("stranded");
  for (const id of ["gone", "busy"]) hook(dev, "start", id);
  pass(dev, 13 * 60);
  dev.json("checkpoint", inside("busy", "Still here."));
  dev.write("left.txt", "1");
  holds(briefed(dev, "new"), "left.txt", "1 other agent session is open");
  assert.equal(envelopes(dev).map(({ outcome, handovers }) => [outcome, handovers.length]), [["interrupted", 1]]);
  assert.equal(names(dev, "sessions-open"), ["busy.yaml", "new.yaml"]);
  assert.is(ledger(dev, "session.recovered")[0].session_id, envelopes(dev)[0].session_id);
});

test("an episode stranded on another branch gets no handover from this one's tree", () => {
  const dev = world.clone("switched");
  hook(dev, "start", "gone");
  pass(dev, 13 * 60);
  dev.git("switch", "-q", "-c", "other");
  holds(briefed(dev, "new"), "There is no handover");
  assert.match(ledger(dev, "provider.event.skipped")[0].reason, "another branch");
});

test("session ids that give one file name, or look like a path, stay apart and inside the folder", () => {
  const dev = world.clone("keys");
  for (const id of ["../x", "..:x"]) hook(dev, "start", id);
  assert.is(names(dev, "sessions-open").length, 2);
  hook(dev, "end", "..:x");
  assert.equal(dev.json("session status").episodes.map((episode) => episode.provider_session), ["../x"]);
});

test("session start, status and close work by hand, even before the first commit", () => {
  const dev = world.machine("unborn");
  dev.git("init", "-q", "-b", "main");
  assert.is(dev.json("session close", { status: 12 }).error.code, "no_episode");
  const { session_id, path } = dev.json("session start");
  assert.match(session_id, /^s-\d{14}-[0-9a-f]{4}$/);
  assert.equal(dev.json("session start"), { session_id, path: `${STATE}/sessions-open/hand.yaml`, opened: false });
  holds(dev.read(path), "start_head: NONE", "branch: main");
  const commit = dev.commit({ "a.txt": "1" });
  hook(dev, "start", "agent");
  const closed = record(dev, dev.run("session close --outcome interrupted").stdout.trim()).fields;
  assert.equal([closed.session_id, closed.outcome, closed.commits], [session_id, "interrupted", [commit]]);
});

test("track_sessions puts envelopes in the tracked folder, where they are not taken for work", () => {
  const dev = world.clone("tracked");
  dev.commit({ ".ai/repo/continuity.yaml": "track_sessions: true\n" });
  hook(dev, "start", "a");
  hook(dev, "start", "b");
  dev.write("parser.ts", "begun");
  for (const id of ["a", "b"]) hook(dev, "end", id);
  for (const { session_path } of ledger(dev, "session.closed")) {
    assert.match(session_path, /^\.ai\/repo\/sessions\//);
    lacks(dev.read(session_path), world.root);
  }
  assert.equal([names(dev, "sessions").length, names(dev, "handovers").length], [0, 1]);
});

test("a switch that is off leaves a reason in place of each record, and doctor warns", () => {
  const dev = world.clone("off");
  const policy = "session:\n  briefing_on_start: false\n  checkpoint_on_compact: no\n  handover_on_end: off\n";
  dev.write(".ai/repo/policy.yaml", policy);
  for (const event of ["start", "compact", "end"]) assert.equal(hook(dev, event, "a"), {});
  assert.equal(ledger(dev, "provider.event.skipped").map((entry) => entry.provider_event), ["start", "compact", "end"]);
  assert.is(findings(dev, "warning", 0).filter(({ check }) => check === "settings").length, 3);
});

test("handover --derive and checkpoint --derive write on request, within the line cap", () => {
  const dev = world.clone("derive");
  dev.json(["start", "Round VAT"]);
  dev.json("checkpoint", { input: "Step.\n".repeat(40) });
  dev.write(".ai/repo/policy.yaml", "checkpoint:\n  max_body_lines: 6\n");
  const checkpoint = record(dev, dev.json("checkpoint --derive").path);
  assert.equal([checkpoint.fields.derived, checkpoint.body.trimEnd().split("\n").length], ["true", 6]);
  dev.json("handover --derive --close --no-task", { status: 2 });
  const { body } = record(dev, dev.json("handover --derive --close").path);
  holds(body, "Round VAT", "    Step.");
  holds(dev.read(`${STATE}/current.yaml`), "outcome: handed_over");
  assert.ok(dev.json("handover", { input: body }).path, "a derived body is a valid handover");
});

test.run();
