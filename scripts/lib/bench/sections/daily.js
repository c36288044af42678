import * as assert from "uvu/assert";
import { body } from "../../../../test/support/world.ts";
import { cloneWithStore } from "../fixtures.js";
import { duration, paired, table, times } from "../timing.js";

/** The daily commands in a clone that has synced once. `sync` runs before `publish`, so it finds nothing to do. */
function commandsAt(count) {
  const { machine } = cloneWithStore({ count });
  machine.json("init");
  machine.json("continuity trust add");
  let handovers = 0;
  return {
    status: () => assert.ok(machine.json("continuity status").store.records >= count),
    plan: () => assert.type(machine.run("continuity plan --json").json.status, "string"),
    search: () => assert.ok(machine.json("search the --untrusted").total >= count / 2),
    sync: {
      before: () => machine.json("continuity sync"),
      run: () => assert.is(machine.json("continuity sync").action, "none"),
    },
    publish: {
      before: () => machine.json("handover", { input: body(`Step ${++handovers} is done.`) }),
      run: () => assert.ok(machine.json("continuity publish").written),
    },
  };
}

export default async function({ runs }) {
  const [small, large] = [10, 10_000].map(commandsAt);
  const rows = [];
  for (const name of ["sync", "status", "plan", "search", "publish"]) {
    const { ms, ratio } = await paired(runs, { small: small[name], large: large[name] });
    const label = name === "sync" ? "`sync`, idle" : `\`${name}\``;
    rows.push([label, duration(ms("small")), duration(ms("large")), times(ratio("large", "small"))]);
  }
  return table(["Command", "10 records", "10,000 records", "Ratio"], ...rows);
}
