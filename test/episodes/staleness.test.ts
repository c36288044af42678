import { test } from "uvu";
import * as assert from "uvu/assert";
import {
  appendLedger,
  briefed,
  DAY,
  findings,
  holds,
  hook,
  inside,
  lacks,
  ledger,
  minutesAgo,
  names,
  pass,
  record,
} from "../support/episodes.ts";
import { body, World } from "../support/world.ts";

const world = new World();
const NEXT = "Cover credit notes.";

test("for six days after a task is handed over, records are written and its Next Action turns into history", () => {
  const dev = world.clone("six-days");
  dev.json(["start", "Round VAT"]);
  dev.json("handover --close", { input: body("Credit notes remain.", NEXT) });
  for (let day = 1; day <= 6; day++) {
    pass(dev, DAY + 1);
    const briefing = briefed(dev, `day-${day}`);
    if (day > 1) holds(briefing, `Work of day ${day - 1}`);
    if (day < 4) holds(briefing, `> ${NEXT}`, `${day === 1 ? "exact" : "advanced"}, aging`);
    else {
      holds(briefing, `advanced, stale, ${day} days ago`, "is history", "> Credit notes remain.");
      lacks(briefing + dev.run("context").stdout + dev.run("handover --resolve --json").stdout, NEXT);
    }
    dev.commit({ "vat.ts": `${day}` }, `Work of day ${day}`);
    assert.ok(hook(dev, "compact", `day-${day}`).checkpoint);
    const derived = record(dev, hook(dev, "end", `day-${day}`).handover);
    assert.equal([derived.body.includes(NEXT), "authored_at" in derived.fields], [day < 4, day < 4]);
  }
  assert.equal([names(dev, "checkpoints").length, names(dev, "handovers").length], [6, 7]);
  assert.equal(findings(dev, "fault", 0), []);
  assert.equal(dev.json("watch", { status: 11 }).drift.map(({ code }) => code), ["handover_stale"]);
});

test("doctor fails while events arrive and their records do not, and passes once they do", () => {
  const dev = world.clone("silent");
  hook(dev, "start", "a");
  for (let day = 6; day > 0; day--) {
    const about = { ts: minutesAgo(day * DAY), provider: "claude-code", provider_session: `day-${day}` };
    const receipt = (provider_event) => ({ event: "provider.event.received", provider_event, ...about });
    appendLedger(dev, receipt("start"), { event: "session.started" }, receipt("compact"), receipt("end"));
  }
  const faults = findings(dev, "fault", 10).map(({ message }) => message).join("\n");
  holds(faults, "6 compact events", "no checkpoint", "6 end events", "no handover");
  for (const event of ["compact", "end"]) hook(dev, event, "a");
  assert.equal(findings(dev, "fault", 0), []);
});

test("a record that cannot be written leaves a failure, which doctor gives as the cause", () => {
  const dev = world.clone("failing");
  hook(dev, "start", "a");
  dev.write(".ai/local/state/handovers", "a file where the folder belongs");
  dev.write("parser.ts", "begun");
  assert.equal(hook(dev, "end", "a"), {});
  assert.match(ledger(dev, "provider.event.failed")[0].reason, "Could not write");
  holds(findings(dev, "fault", 10)[0].message, "1 end event", "Could not write");
});

test("an authored handover is neither buried nor made newer by 50 empty sessions", () => {
  const dev = world.clone("fifty");
  dev.json("handover", { input: body("Credit notes remain.", NEXT) });
  pass(dev, DAY);
  for (let at = 0; at < 50; at++) for (const event of ["start", "end"]) hook(dev, event, `idle-${at}`);
  assert.is(names(dev, "handovers").length, 1);
  holds(briefed(dev, "next"), "(exact, aging, 24 hours ago), written in this clone", `> ${NEXT}`);
});

test("nor by many derived ones, each of which keeps the time of the words that it repeats", () => {
  const dev = world.clone("derived");
  const { path } = dev.json("handover", { input: body("Credit notes remain.", NEXT) });
  pass(dev, DAY);
  for (let at = 0; at < 7; at++) dev.json("handover --derive");
  const { handover, since } = dev.json("handover --resolve");
  assert.equal([handover.path, handover.freshness, handover.next_action], [path, "aging", NEXT]);
  assert.is(record(dev, since.path).fields.authored_at, record(dev, path).fields.created_at);
  assert.equal(dev.json("handover --list").handovers.map(({ freshness }) => freshness), Array(8).fill("aging"));
  assert.is(dev.json("handover --list --limit 3").more, true);
  assert.is(dev.run("handover --resolve --path").stdout, `${path}\n`);
});

test("a stale checkpoint is history too, and no derived record repeats it", () => {
  const dev = world.clone("checkpoint");
  dev.json("checkpoint", { input: "Try the old parser." });
  pass(dev, 5 * DAY);
  hook(dev, "start", "a");
  lacks(dev.read(hook(dev, "compact", "a").checkpoint) + briefed(dev, "a"), "old parser");
  dev.json("checkpoint", inside("a", "Try the new parser."));
  hook(dev, "compact", "a");
  holds(briefed(dev, "a"), "> Try the new parser.");
});

test("divergence and freshness are independent", () => {
  const dev = world.clone("labels");
  dev.commit({ "a.txt": "1" });
  const { path } = dev.json("handover", { input: body("Begun.", NEXT) });
  const labels = () => {
    const { divergence, freshness, next_action } = dev.json("handover --resolve").handover;
    return [divergence, freshness, next_action];
  };
  const written = dev.read(path);
  const dated = (line) => dev.write(path, written.replace(/^created_at: .*\n/m, line));
  assert.equal(labels(), ["exact", "fresh", NEXT]);
  dev.git("commit", "-q", "--amend", "-m", "reworded");
  assert.equal(labels(), ["diverged", "fresh", NEXT]);
  dated("");
  assert.equal(labels(), ["diverged", "unknown", NEXT]);
  dated(`created_at: ${minutesAgo(-120)}\n`);
  assert.equal(labels(), ["diverged", "invalid", NEXT]);
  dated(`created_at: ${minutesAgo(20)}\n`);
  dev.write(".ai/repo/policy.yaml", "session:\n  freshness:\n    fresh_minutes: 5\n    stale_minutes: 10\n");
  assert.equal(labels(), ["diverged", "stale", undefined]);
  dev.git("switch", "-q", "-c", "other");
  assert.is(dev.json("handover --resolve").handover, null);
  assert.equal([dev.run("handover --resolve --path").stdout, dev.run("handover --resolve").status], ["", 0]);
});

test("watch reports a task that has strayed or fallen silent", () => {
  const dev = world.clone("watch");
  dev.json("start VAT --scope src");
  assert.equal(dev.json("watch").drift, []);
  dev.write("elsewhere.txt", "1");
  pass(dev, 5 * DAY);
  assert.equal(dev.json("watch", { status: 11 }).drift.map(({ code }) => code), ["scope", "task_stale"]);
});

test.run();
