// What happens on the host of `origin`. The actor of these steps is `forge`.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEVICES, introductions } from "../cast.ts";

/** Lets `change` work on the newest `main`, and pushes that if it says that it succeeded. */
function onMain(simulation, forge, change, ...refspecs) {
  simulation.byHand(forge, () => {
    forge.git("fetch", "-q", "--prune", "origin");
    forge.git("reset", "-q", "--hard", "origin/main");
    if (change()) forge.git("push", "-q", "origin", "main", ...refspecs);
  });
}

function commitFile(simulation, forge, path, text) {
  onMain(simulation, forge, () => {
    forge.machine.write(path, text);
    forge.git("add", "-A");
    return forge.git("commit", "-q", "-m", "Change the settings").status === 0;
  });
}

/** Patterns for a shell. Removing a ref is always allowed. */
const REFUSED = {
  saves: "refs/majordomus/saves/*|refs/majordomus/work/*|refs/majordomus/closed/*",
  letters: "refs/majordomus/letters/*",
  code: "refs/majordomus/work/*",
  nothing: "nothing",
};

export const FORGE_STEPS = {
  /** From now on the host refuses new refs of `saves` and code, of `code` alone, of `letters`, or `nothing`. */
  refuse({ cast }, _, what) {
    const hooks = join(cast.remotes.origin, "hooks");
    mkdirSync(hooks, { recursive: true });
    const script = `#!/bin/sh\ncase $1 in ${REFUSED[what]}) test $3 = ${"0".repeat(40)};; esac\n`;
    writeFileSync(join(hooks, "update"), script, { mode: 0o755 });
    cast.refusal = { what, at: cast.time };
  },
  /** Merges a branch and deletes it. `how` is `--squash`, `--no-ff` or `--ff`. */
  land(simulation, forge, branch, how) {
    simulation.model.landed.add(branch);
    const merge = () =>
      forge.git("merge", "-q", how, `origin/${branch}`).status === 0
      && (how !== "--squash" || forge.git("commit", "-q", "-m", "Squashed").status === 0);
    onMain(simulation, forge, merge, `:${branch}`);
  },
  /** Lists every device but the outsider's. */
  "list-team"(simulation, forge) {
    const keys = DEVICES.filter((device) => device !== "outsider").map((device) => introductions[device].public_key);
    const list = `trust:\n  policy: allowlist\n  allow:\n${keys.map((key) => `    - ${key}\n`).join("")}`;
    commitFile(simulation, forge, ".ai/repo/mesh/majordomus.yaml", list);
  },
  /** Proposes the listed devices as readers. With `required`, every record must be encrypted. */
  "propose-readers"(simulation, forge, required) {
    commitFile(simulation, forge, ".ai/repo/private.yaml", `readers: trust-list\nrequired: ${Boolean(required)}\n`);
  },
};
