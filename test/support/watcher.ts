// Waits for the background watcher of a clone, and stops it. A hook leaves it running while a session is open, and it
// would go on saving behind a test's back.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as assert from "uvu/assert";
import { WatcherFiles } from "../../src/workspace/state/watcher.ts";

const ownDirectory = (machine) =>
  join(machine.git("rev-parse", "--path-format=absolute", "--git-common-dir"), "majordomus");

export const watcherFiles = (machine) => new WatcherFiles({ ownDirectory: ownDirectory(machine) });

/** It blocks, so that a test need not be asynchronous. A server in the test's own process cannot answer meanwhile. */
export function waitUntil(condition, what = condition) {
  for (const deadline = performance.now() + 180_000; !condition();) {
    assert.ok(performance.now() < deadline, `never came true: ${what}`);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25);
  }
}

/** The process that holds the watcher's lock, or held it when it was killed. */
export function watcherPid(machine) {
  const lock = join(ownDirectory(machine), "watcher/running");
  try {
    return Number.parseInt(readdirSync(lock)[0]) || undefined;
  } catch {
    return undefined;
  }
}

/** Waits until a round has run for every wake so far, whether or not it reached the remote. The watcher stays. */
export function answered(machine) {
  const files = watcherFiles(machine);
  const isAnswered = (name) => files.reportOf(name)?.answered === files.wakeOf(name)?.id;
  waitUntil(() => files.checkouts().every(isAnswered), "the watcher answers its wakes");
}

/** Ends the watcher after the round that it is in. The next hook starts another. */
export function stopWatcher(machine) {
  const files = watcherFiles(machine);
  rmSync(join(ownDirectory(machine), "watcher/appointed"), { force: true });
  waitUntil(() => !files.isRunning(), "the watcher ends");
}

/** Call it after a hook or a handover. All that they asked for is then done, and nothing acts until the next one. */
export function settled(...machines) {
  for (const machine of machines) {
    answered(machine);
    stopWatcher(machine);
  }
}
