import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { test } from "uvu";
import * as assert from "uvu/assert";
import {
  briefed,
  envelopes,
  findings,
  holds,
  hook,
  hookLine,
  ledger,
  names,
  payload,
  STATE,
} from "../support/episodes.ts";
import { body, World } from "../support/world.ts";

const world = new World();

function assertRecovered(dev, session, briefing, file) {
  const { session: id } = ledger(dev, "session.started").find((entry) => entry.provider_session === session);
  holds(briefing, "> Write its tests.", file);
  assert.not(names(dev, "sessions-open").includes(`${session}.yaml`));
  assert.is(ledger(dev, "session.closed").filter((entry) => entry.session === id).length, 1);
  assert.is(envelopes(dev).find(({ session_id }) => session_id === id).outcome, "closed");
}

test("an end that is killed at any moment after its receipt is finished by the next start", async () => {
  const dev = world.clone("killed");
  dev.json("handover", { input: body() });
  const size = () => statSync(dev.path(STATE, "ledger.jsonl")).size;
  hook(dev, "start", "s0");
  for (const [at, delay] of [0, 2, 5, 9, 14, 20, 27, 35, 45, 60, 80, 110].entries()) {
    dev.commit({ [`step-${at}.txt`]: "1" });
    const before = size();
    const ending = dev.start(hookLine("end"), { input: payload("end", `s${at}`) });
    while (size() === before && ending.child.exitCode === null) await sleep(1);
    await sleep(delay);
    ending.child.kill("SIGKILL");
    await ending;
    assertRecovered(dev, `s${at}`, briefed(dev, `s${at + 1}`), `step-${at}.txt`);
  }
  assert.ok(ledger(dev, "session.recovered").length > 0, "no kill came in time");
  assert.equal([findings(dev, "fault", 0), ledger(dev, "provider.event.failed")], [[], []]);
  assert.not(findings(dev, "warning", 0).some(({ check }) => /records|ledger|episodes/.test(check)));
});

for (const lost of [0, 1, 2]) {
  test(`so is one whose files were written but whose last ${lost} ledger lines were not`, () => {
    const dev = world.clone(`lost-${lost}`);
    dev.json("handover", { input: body() });
    hook(dev, "start", "a");
    dev.commit({ "step.txt": "1" });
    const open = dev.read(`${STATE}/sessions-open/a.yaml`);
    hook(dev, "end", "a");
    const kept = ledger(dev).slice(0, -lost || undefined);
    dev.write(`${STATE}/ledger.jsonl`, kept.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
    dev.write(`${STATE}/sessions-open/a.yaml`, open);
    assertRecovered(dev, "a", briefed(dev, "b"), "step.txt");
    assert.is(envelopes(dev).length, 1);
  });
}

test.run();
