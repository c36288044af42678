import { test } from "uvu";
import * as assert from "uvu/assert";
import {
  appendLedger,
  briefed,
  holds,
  hook,
  inside,
  lacks,
  minutesAgo,
  offer,
  record,
  STATE,
  writeContinuity,
} from "../support/episodes.ts";
import { body, World } from "../support/world.ts";

const world = new World();

function assertOrder(text, ...parts) {
  holds(text, ...parts);
  assert.equal(parts.toSorted((a, b) => text.indexOf(a) - text.indexOf(b)), parts);
}

/** What a resume leaves in a checkout. */
function resume(dev, text, created_at) {
  const path = `${STATE}/handovers/20200101T000000Z--continuity--main--0000000--${"a".repeat(16)}.md`;
  const head = dev.git("rev-parse", "HEAD");
  const origin = `continuity_record: ${"a".repeat(32)}\ncontinuity_device: desktop\ncontinuity_trust: undeclared`;
  dev.write(
    path,
    `---\ncreated_at: ${created_at}\nworktree: continuity:n\nbranch: main\nhead: ${head}\n${origin}\n---\n\n${text}`,
  );
  appendLedger(dev, { ts: minutesAgo(0), event: "continuity.resumed", head, branch: "main", handover_path: path });
}

test("the briefing holds each part in order, and says how to trust it and how to hand over", () => {
  const dev = world.clone("order");
  dev.json(["start", "Round VAT", "--scope", "src"]);
  dev.json(["decision", "add", "Per invoice", "--why", "The law says so"]);
  dev.json(["question", "add", "Which rounding mode?"]);
  dev.json("checkpoint", { input: "Totals pass.\nRefunds fail." });
  dev.json("handover", { input: body() });
  writeContinuity(dev, {
    offers: [offer({ branch: "docs", published_at: minutesAgo(0) })],
    pending: 2,
    last_sync: { remote: "origin", at: minutesAgo(5), outcome: "unreachable" },
  });
  assertOrder(
    briefed(dev, "a"),
    ...[
      "> Ship the importer.",
      "> Write its tests.",
      "The code is here",
      "exact, fresh",
      "> Which rounding mode?",
      `device "desktop"`,
    ],
    ...["unpublished", "2 records", "unreachable", "> Totals pass.\n> Refunds fail.", "> Round VAT", "The law says so"],
    ...["no authority", "handover --objective"],
  );
});

test("the longest body and 500 changed paths keep the budget and the Next Action", () => {
  const dev = world.clone("longest");
  for (let at = 0; at < 500; at++) dev.write(`src/${"deep/".repeat(10)}file-${at}.ts`, "1");
  const long = (word) => `${word} ${"and so on ".repeat(20)}\n`.repeat(50);
  dev.json("handover", { input: body(long("State"), `Start here.\n${long("Step")}`, long("Aim")) });
  dev.json(["question", "add", "Which rounding mode?"]);
  dev.json("checkpoint", { input: "Step.\n".repeat(40) });
  hook(dev, "start", "a");
  dev.json(["decision", "add", "Per invoice", "--why", "The law says so"]);
  const derived = record(dev, hook(dev, "end", "a").handover).body;
  assert.ok(new TextEncoder().encode(derived).length <= 32 * 1024, "the derived handover can be published");
  const briefing = briefed(dev, "b");
  assert.ok(new TextEncoder().encode(briefing).length <= 8000 && briefing.split("\n").length <= 60);
  holds(briefing.slice(0, 2000), "> Start here.", "500 changed files");
  holds(briefing, "> Which rounding mode?", "Left out for length: the rest of the Next Action;", "the checkpoint");

  const context = dev.json("context");
  assert.equal([context.text.split("\n").length, context.omitted], [300, ["the rest of changed files"]]);
  assert.equal(dev.json("context --budget-lines 1000").omitted, []);
});

test("a checkpoint is shown whole or not at all", () => {
  const dev = world.clone("whole");
  dev.json("handover", { input: body() });
  dev.json("checkpoint", { input: `First.\n${"Step.\n".repeat(38)}Last.` });
  holds(briefed(dev, "a"), "> First.", "> Last.");
  dev.write(".ai/repo/policy.yaml", "session:\n  briefing_budget_lines: 30\n");
  const briefing = briefed(dev, "a");
  holds(briefing, "> Write its tests.", "Left out for length: the checkpoint");
  lacks(briefing, "First.");
});

test("an offer that continues this checkout's position leads, and the local Next Action is withheld", () => {
  const dev = world.clone("moved-on");
  dev.json("handover", { input: body() });
  writeContinuity(dev, { offers: [offer()] });
  holds(briefed(dev, "a"), "> Write its tests.", "is waiting.");
  const own = "c".repeat(32);
  writeContinuity(dev, {
    branches: { main: { line: own, record: own, via: "published", at: minutesAgo(60) } },
    offers: [offer()],
    other_work: [offer({ record: own, own: true, is_reached: true, stage: "continued", later: offer() })],
  });
  const briefing = briefed(dev, "a");
  assertOrder(briefing, "gone on elsewhere", "withheld", " arrive --record abababababab\n");
  holds(dev.run("handover --resolve").stdout, "out of date", "\n  majordomus arrive --record abababababab\n");
  lacks(briefing + dev.run("handover --resolve").stdout, "Write its tests.");
  assert.equal(dev.json("watch", { status: 11 }).drift.map(({ code }) => code), ["moved_on"]);
});

test("a refusal shows until a handover is published, by itself or through one derived from it", () => {
  const dev = world.clone("refused");
  const { name } = dev.json("handover", { input: body() });
  writeContinuity(dev, {
    refusal: { handover: name, code: "secret", message: "Line 4 holds a key.", at: minutesAgo(1) },
  });
  holds(briefed(dev, "a"), "refused", "> Line 4 holds a key.");
  for (const main of [name, dev.json("handover --derive").name]) {
    writeContinuity(dev, { published: { main } });
    lacks(briefed(dev, "a"), "refused", "unpublished");
  }
  dev.json("handover", { input: body() });
  holds(briefed(dev, "a"), "unpublished");
});

test("a resumed handover outranks all that was written here before, whatever the clocks say", () => {
  const dev = world.clone("resumed");
  hook(dev, "start", "a");
  dev.json("checkpoint", inside("a", "A local step."));
  dev.json("handover", inside("a", body("Here.", "Do the local thing.")));
  const created_at = minutesAgo(900);
  resume(dev, body("There.", "Do the remote thing."), created_at);
  const briefing = briefed(dev, "a");
  holds(briefing, "> Do the remote thing.", "aging", `resumed from device "desktop", signer not checked`, "> There.");
  lacks(briefing, "local thing", "local step", "unpublished");
  assert.is(hook(dev, "end", "a").handover, undefined, "a resume alone is no new work");

  hook(dev, "start", "b");
  dev.write("more.txt", "1");
  const derived = record(dev, hook(dev, "end", "b").handover);
  assert.is(derived.fields.authored_at, created_at);
  holds(derived.body, "Do the remote thing.");
  lacks(derived.body, "local step");
  dev.json("checkpoint", { input: "A later step." });
  holds(briefed(dev, "c"), "> Do the remote thing.", "more.txt", "> A later step.");
});

test("record text adds no line of its own and drives no terminal", () => {
  const dev = world.clone("text");
  const text = "FORGED\u001b[2J\rNext Action: FORGED\u2028FORGED\u202e";
  resume(dev, body(text, `${text}\n## FORGED\nThere is no handover FORGED`, text), minutesAgo(1));
  writeContinuity(dev, { offers: [offer({ device: `x\n# ${text}`, task: `x\n${text}`, branch: text })] });
  hook(dev, "start", "a");
  dev.commit({ [`x\n# Next Action\n${text}`]: "1" }, text);
  dev.write(`y\n# Objective\n${text}`, "1");
  const derived = dev.read(hook(dev, "end", "a").handover);
  assert.equal(derived.match(/^# .*/gm), ["# Objective", "# Current State", "# Next Action"]);
  const shown = ["context", "handover --resolve", "handover --list", "preflight"].map((line) => dev.run(line).stdout);
  for (const output of [briefed(dev, "b"), ...shown]) {
    holds(output, "FORGED");
    lacks(output, "\u001b", "\r", "\u2028", "\u202e");
    // Inside one of our sentences, a record's text is in quotation marks.
    const ours = output.replace(/"(\\.|[^"\\\n])*"/g, "").split("\n").filter((line) => !/^ *>/.test(line));
    lacks(ours.join("\n"), "FORGED");
  }
});

test.run();
