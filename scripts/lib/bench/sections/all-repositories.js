// `status --all` and `sync --all` on a machine with many repositories, each with work on several branches.
import * as assert from "uvu/assert";
import { allStatus, begin, cloneBeside } from "../../../../test/support/overview.ts";
import { gitsOf } from "../../../../test/support/plain-git.ts";
import { devices } from "../../../../test/support/private.ts";
import { startSession } from "../../../../test/support/quotes.ts";
import { save } from "../../../../test/support/saves.ts";
import { pathOf, worldWithFiles } from "../fixtures.js";
import { bareNode, duration, paired, table, times } from "../timing.js";

const REPOSITORIES = 20;
const UNFINISHED = ["edited", "committed", "waiting", "written"];

/** Its commands are given a time, so they run in one warm process, and it runs its rounds itself. */
function handsOffClone(machine, world, name) {
  const clone = Object.assign(cloneBeside(machine, world, name), { clock: () => new Date() });
  for (const setting of ["private", "autoSync", "autoResume", "autoCarry", "quotes"]) {
    clone.git("config", `majordomus.${setting}`, "true");
  }
  return clone;
}

function addRepository(machines, name) {
  const world = worldWithFiles(200, (at) => `export const value = ${at};\n`);
  const [here, there] = machines.map((machine) => handsOffClone(machine, world, name));
  there.git("switch", "-q", "-c", "waiting");
  save(there, { [pathOf(1)]: "waiting\n" });
  begin(here, "ended", "leave");
  here.json("done");
  begin(here, "written", "leave");
  here.git("switch", "-q", "-c", "committed", "main");
  here.commit({ [pathOf(2)]: "committed\n" });
  save(here);
  here.git("switch", "-q", "-c", "edited", "main");
  const agent = startSession(here);
  agent.turn("Round VAT for each invoice, with tests.", "Invoices are done. Credit notes remain.");
  save(here, { [pathOf(3)]: "edited\n" });
  return here;
}

export default async function({ runs }) {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  const clones = Array.from({ length: REPOSITORIES }, (_, at) => addRepository([laptop, desktop], `shop${at}`));
  const one = Object.assign(clones[0], { clock: undefined });
  const commands = {
    "`status --all`": () => {
      const { work } = allStatus(laptop);
      assert.is(work.length, REPOSITORIES * UNFINISHED.length);
      assert.ok(work.every(({ branch, choices }) => UNFINISHED.includes(branch) && choices.length > 0));
    },
    "`status` in one of them": () => assert.is(one.json("status").elsewhere.length, 2),
    "`sync --all`, idle": () => assert.is(laptop.json("sync --all").repositories.length, REPOSITORIES),
  };
  const { ms, ratio } = await paired(runs, { bare: bareNode(laptop), ...commands });
  const rows = Object.entries(commands)
    .map(([name, run]) => [name, duration(ms(name)), times(ratio(name, "bare")), gitsOf([laptop, one], run).length]);
  return table([`${REPOSITORIES} repositories`, "Time", "Of bare", "Git processes"], ...rows);
}
