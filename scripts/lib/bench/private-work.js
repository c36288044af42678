// Two paired devices with hands-off on, and as much private work behind them as a section asks for.
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { audienceOf } from "../../../src/core/privacy/decide.ts";
import { sealPrivately } from "../../../src/features/privacy/seal.ts";
import { fullRecord, identityOf, proseWriter, STORE, writeStore } from "../../../test/support/stores.ts";
import { body, World } from "../../../test/support/world.ts";
import { setUpHandsOff } from "./hands-off.js";

const DEPTH = 20;
const UNFINISHED = 5;

function signerOf(machine) {
  const { secret_key } = JSON.parse(readFileSync(join(machine.home, ".local/state/majordomus/node.json"), "utf8"));
  const { public_key, device } = machine.json("pair");
  return { seed: Buffer.from(secret_key, "hex"), key: public_key, device };
}

/** Lines of 20 handovers, which the devices write in turn. All but the last five have ended. */
export async function privateFiles(machines, count) {
  const [repository, head] = [identityOf(machines[0]), machines[0].git("rev-parse", "HEAD")];
  const signers = machines.map(signerOf);
  const readers = signers.map(({ key }) => key);
  const privacy = { readers: readers.length, audience: await audienceOf(readers) };
  const prose = proseWriter();
  const files = [];
  for (let number = 0, line, parent; number < count; number++) {
    const signer = signers[number % signers.length];
    const record = fullRecord(repository, signer, body(`${number}. ${prose(110)}`, prose(25)));
    if (number % DEPTH === 0) line = parent = undefined;
    const published_at = new Date(Date.now() - (count - number) * 3_000_000).toISOString().replace(/\.\d+/, "");
    Object.assign(record, { episode: "none", line, parent, published_at });
    for (const part of [record.source, record.handover]) {
      Object.assign(part, { branch: `work/${Math.floor(number / DEPTH)}`, head });
    }
    record.handover.name = `${number}.md`;
    record.decisions[0].text = `Why: ${prose(20)}\n`;
    if (number % DEPTH === DEPTH - 1 && number < count - UNFINISHED * DEPTH) record.task.outcome = "completed";
    const { path, bytes, stored } = await sealPrivately(record, signer.seed, readers, privacy);
    files.push({ path, bytes });
    parent = stored.id;
    line ??= parent;
  }
  return files;
}

/** The first device has pushed the records, and neither has read them yet. */
export async function devicesWithWork(count) {
  const world = new World();
  const machines = [world.clone("laptop"), world.clone("desktop")];
  setUpHandsOff(...machines);
  if (count > 0) {
    writeStore(machines[0], await privateFiles(machines, count));
    machines[0].git("push", "-q", "--force", "origin", `${STORE}:${STORE}`);
  }
  return { world, machines };
}
