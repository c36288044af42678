import * as v from "valibot";
import { EXIT } from "../core/failure.ts";
import { Finding } from "../core/results/health.ts";
import { lines, oneLine } from "../core/text.ts";
import { statusColumn } from "../core/wording/setup.ts";
import { checkHealth } from "../workflows/health/doctor.ts";
import { defineOperation } from "./operation.ts";

export default defineOperation({
  command: "doctor",
  summary: "Check the settings, the local state, the key and the store, and that agents' events leave their records",
  details: "It writes nothing and uses no network. It exits 10 on a fault; a warning does not fail it.",
  example: "majordomus doctor",
  kind: "query",
  input: v.strictObject({}),
  output: v.object({ healthy: v.boolean(), findings: v.array(Finding) }),
  run: (_, env) => checkHealth(env),
  exit: ({ healthy }) => healthy ? EXIT.done : EXIT.declined,
  text({ findings }, paint) {
    const width = Math.max(...findings.map(({ check }) => check.length));
    return lines(
      findings.map((finding) =>
        `${statusColumn(finding, paint)}  ${finding.check.padEnd(width)}  ${oneLine(finding.message)}`
      ),
    );
  },
});
