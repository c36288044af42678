// Months of private work between one person's devices, written straight into their store.
import { Buffer } from "node:buffer";
import { audienceOf } from "../../src/core/privacy/decide.ts";
import { sealPrivately } from "../../src/features/privacy/seal.ts";
import { fullRecord, identityOf, proseWriter, STORE, writeStore } from "./stores.ts";
import { body } from "./world.ts";

const UNFINISHED = 5;
const GAP_MS = 50 * 60_000;

function signerOf(machine) {
  const { secret_key } = JSON.parse(machine.at(machine.home).read(".local/state/majordomus/node.json"));
  const { public_key, device } = machine.json("pair");
  return { seed: Buffer.from(secret_key, "hex"), key: public_key, device };
}

/**
 * Has the first machine push `count` private handovers, which the machines have written in turn, and gives their ids.
 * Each begins with `Step <number>x`. They form lines of `depth` on the branches `work/<number>`, and all lines but the
 * last five have ended.
 */
export async function pushPastWork(machines, { count, depth = 20 }) {
  const [repository, head] = [identityOf(machines[0]), machines[0].git("rev-parse", "HEAD")];
  const signers = machines.map(signerOf);
  const readers = signers.map(({ key }) => key);
  const privacy = { readers: readers.length, audience: await audienceOf(readers) };
  const [prose, files] = [proseWriter(), []];
  for (let number = 0; number < count; number++) {
    const signer = signers[number % signers.length];
    const record = fullRecord(repository, signer, body(`Step ${number}x. ${prose(110)}`, prose(25)));
    const before = files.slice(number - number % depth).map(({ stored }) => stored.id);
    const published_at = new Date(Date.now() - (count - number) * GAP_MS).toISOString().replace(/\.\d+/, "");
    Object.assign(record, { episode: "none", line: before[0], parent: before.at(-1), published_at });
    const place = { branch: `work/${Math.floor(number / depth)}`, head };
    Object.assign(record.source, place);
    Object.assign(record.handover, place, { name: `${number}.md` });
    record.decisions[0].text = `Why: ${prose(20)}\n`;
    if (before.length === depth - 1 && number < count - UNFINISHED * depth) record.task.outcome = "completed";
    files.push(await sealPrivately(record, signer.seed, readers, privacy));
  }
  writeStore(machines[0], files);
  machines[0].git("push", "-q", "--force", "origin", `${STORE}:${STORE}`);
  return files.map(({ stored }) => stored.id);
}
