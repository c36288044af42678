import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";
import * as assert from "uvu/assert";
import { loadCrate } from "../../../../src/core/crypto/backend.ts";
import { Packer } from "../../../../src/host/admission/packer.ts";
import { pushPastWork } from "../../../../test/support/past-work.ts";
import { pairUp } from "../../../../test/support/private.ts";
import { sharedPath } from "../../../../test/support/shared.ts";
import { forged, identityOf, STORE } from "../../../../test/support/stores.ts";
import { temporaryFolder, World } from "../../../../test/support/world.ts";
import { cloneWithStore, ON_DENO, ON_NODE } from "../fixtures.js";
import { ltsNode, RELEASE, releasedCommand } from "../runtimes.js";
import { duration, grouped, paired, table, times } from "../timing.js";

const BASELINE = fileURLToPath(new URL("../baseline.js", import.meta.url));
const OTHER_BASELINE = sharedPath("tools", "baseline-verify.mjs");

/** Makes Node say its peak resident memory, workers included, in KiB. `maxRSS` would start at this process's own. */
const REPORT_MEMORY = `--import=data:text/javascript,import{isMainThread as main}from"node:worker_threads";`
  + `import{readFileSync as read}from"node:fs";`
  + `main&&process.on("exit",()=>console.error(parseInt(read("/proc/self/status","utf8").split("VmHWM:")[1])))`;

const READ_ALL = "git cat-file --batch --buffer";

/** Gives a function that has the crate vouch for every file on this thread, from memory, with new tables. */
async function crateAlone({ machine, repository }, input) {
  const [packer, batches, crate] = [new Packer(), [], await loadCrate()];
  packer.take(execSync(READ_ALL, { cwd: machine.dir, input, maxBuffer: 2 ** 30 }), batches);
  batches.push(...packer.flush());
  return () => {
    const voucher = new crate.Voucher(repository);
    batches.forEach(({ bytes, spans }, at) =>
      assert.match(voucher.vouch(bytes, spans, (batches.length - at) * 64), /^\+/)
    );
    voucher.free();
  };
}

function store(shape, forgedEvery = Infinity) {
  const refused = Math.floor(shape.count / forgedEvery);
  const clone = cloneWithStore(shape, (file, at) => (at + 1) % forgedEvery === 0 ? forged(file) : file);
  return contendersIn(clone, shape.count, refused);
}

function contendersIn(clone, count, refused = 0) {
  /** A run counts only when it gives the right answer. */
  const checked = (command, env = { XDG_CACHE_HOME: temporaryFolder() }) => () => {
    const { json, stderr } = clone.machine.exec(command, { env });
    assert.equal([json.records, json.refused, json.backend ?? "wasm"], [count - refused, refused, "wasm"]);
    const named = json.diagnostics?.filter(({ code }) => code === "continuity.bad_signature");
    if (named) assert.is(named.length, refused);
    return stderr;
  };
  const input = clone.machine.git("ls-tree", "-r", "--object-only", STORE);
  return {
    gitAlone: () => assert.is(clone.machine.exec(["sh", "-c", `${READ_ALL} >/dev/null`], { input }).status, 0),
    crateAlone: () => crateAlone(clone, input),
    baseline: (script = BASELINE) => checked([process.execPath, script, clone.machine.dir, clone.repository]),
    verify: (command = ON_NODE, ...flags) => checked([...command, "continuity", "verify", "--json", ...flags]),
  };
}

async function headline(runs) {
  const [clean, spoiled] = [store({ count: 20_000 }), store({ count: 20_000 }, 100)];
  const [BASE, GIT, CRATE] = ["Plain Node baseline", "Git's read alone", "The crate's checks alone, on one thread"];
  const contenders = {
    [BASE]: clean.baseline(),
    "`verify` on Node": clean.verify(),
    [`\`verify\` of ${RELEASE} on Node`]: clean.verify(releasedCommand()),
    "`verify` on the LTS Node": clean.verify(ON_NODE.with(0, ltsNode())),
    "`verify --jobs 1` on Node": clean.verify(ON_NODE, "--jobs", "1"),
    "`verify` on Deno": clean.verify(ON_DENO),
    "`verify` on Node, 1% forged": spoiled.verify(),
    [GIT]: clean.gitAlone,
    [CRATE]: await clean.crateAlone(),
  };
  const other = existsSync(OTHER_BASELINE) ? { other: clean.baseline(OTHER_BASELINE) } : {};
  const { ms, ratio } = await paired(runs * 3, { ...contenders, ...other });
  if (other.other) console.error(`The reference baseline takes ${times(ratio("other", BASE))} the time of this one.`);
  const limit = (ms(GIT) + ms(CRATE)) / availableParallelism();
  return table(
    ["20,000 records, 4 signers", "Time", "Speed against the baseline"],
    ...Object.keys(contenders).map((name) => [name, duration(ms(name)), times(ratio(BASE, name))]),
    ["The limit: those two, spread over the cores", duration(limit), times(ms(BASE) / limit)],
  );
}

async function privateRecords(runs) {
  const world = new World();
  const machines = [world.clone("laptop"), world.clone("desktop")];
  pairUp(...machines);
  await pushPastWork(machines, { count: 10_000 });
  const { baseline, verify } = contendersIn({ machine: machines[0], repository: identityOf(machines[0]) }, 10_000);
  const contenders = {
    "Plain Node baseline": baseline(),
    "`verify` on Node": verify(),
    [`\`verify\` of ${RELEASE} on Node`]: verify(releasedCommand()),
  };
  const { ms, ratio } = await paired(runs * 2, contenders);
  return table(
    ["10,000 private records, 2 signers", "Time", "Speed against the baseline"],
    ...Object.keys(contenders).map((name) => [name, duration(ms(name)), times(ratio("Plain Node baseline", name))]),
  );
}

async function manySigners(runs) {
  const { baseline, verify } = store({ count: 5000, signers: 5000 });
  const { ms, ratio } = await paired(runs, { baseline: baseline(), verify: verify() });
  return table(
    ["5,000 records, 5,000 signers", "Time", "Speed against the baseline"],
    ["Plain Node baseline", duration(ms("baseline")), times(1)],
    ["`verify` on Node", duration(ms("verify")), times(ratio("baseline", "verify"))],
  );
}

async function growth(runs) {
  const sizes = [10_000, 100_000];
  const peaks = Object.fromEntries(sizes.map((count) => [count, 0]));
  const contenders = sizes.map((count) => {
    const run = store({ count }).verify(ON_NODE.toSpliced(1, 0, REPORT_MEMORY));
    return [count, () => peaks[count] = Math.max(peaks[count], Number(run()))];
  });
  const { ms, ratio } = await paired(Math.min(runs, 3), Object.fromEntries(contenders));
  return table(
    ["Records", "`verify` on Node", "Time against 10,000", "Peak memory"],
    ...sizes.map((count) => [
      grouped(count),
      duration(ms(count)),
      times(ratio(count, sizes[0])),
      `${Math.round(peaks[count] * 1024 / 1e6)} MB`,
    ]),
  );
}

export default async ({ runs }) =>
  [await headline(runs), await privateRecords(runs), await manySigners(runs), await growth(runs)].join("\n\n");
