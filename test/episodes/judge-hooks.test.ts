import { test } from "uvu";
import * as assert from "uvu/assert";
import { troubleWithHooks } from "../../src/features/health/judge-hooks.ts";

const HOOKS = [
  [["ok capture.codex", "warning capture.cursor", "fault capture.gemini", "warning watcher"], undefined],
  [["warning capture.codex", "fault capture.gemini"], "unknown"],
  [["ok capture.codex", "warning capture.codex.wiring"], "unknown"],
  [["ok capture.codex", "warning capture.version"], "unknown"],
  [["ok capture.codex", "warning capture.launcher"], "no"],
  [["ok capture.codex", "warning capture.off"], "no"],
  [["fault capture.codex"], "no"],
  [["warning capture"], "no"],
];

for (const [rows, arrives] of HOOKS) {
  test(`hooks with ${rows.join(", ")}: ${arrives ?? "no trouble"}`, () => {
    const findings = rows.map((row) => row.split(" ")).map(([status, check]) => ({ status, check, message: check }));
    assert.is(troubleWithHooks(findings)?.arrives, arrives);
  });
}

test.run();
