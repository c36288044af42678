import * as v from "valibot";
import { asFailure, EXIT } from "../../core/failure.ts";
import { MESH_FILE, SHARED_FILE } from "../../core/settings/defaults.ts";
import { lines, oneLine } from "../../core/text.ts";
import type { Checkout } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { readDeclarations, workingFile } from "../../host/settings/files.ts";
import { personalSettings } from "../../host/settings/personal.ts";
import { currentTask } from "../../host/state/task.ts";
import { captureFindings } from "../capture/health.ts";
import { Finding, statusColumn } from "../findings.ts";
import { defineOperation } from "../operation.ts";
import * as examination from "./examination.ts";
import { type Complaint, fault, warning } from "./examination.ts";
import { Reading } from "./reading.ts";

async function examineSettings(env: Environment, checkout: Checkout): Promise<Complaint[]> {
  const { parseMesh, parseShared } = await import("../../core/settings/parse.ts");
  const reading = new Reading();
  const policy = await reading.policy(checkout);
  await reading.attempt(() => readDeclarations(checkout));
  await reading.attempt(async () => personalSettings(await env.config()));
  // The default branch's copies are the ones in force, but a slip is cheapest to mend before it is merged.
  for (const [path, parse] of [[MESH_FILE, parseMesh], [SHARED_FILE, parseShared]] as const) {
    await reading.attempt(() => {
      const file = workingFile(checkout.top, path);
      return file && parse(file);
    });
  }
  const off = Object.entries({
    "session.briefing_on_start is off, so no agent is briefed.": policy.briefingOnStart,
    "session.checkpoint_on_compact is off, so a compaction leaves no checkpoint.": policy.checkpointOnCompact,
    "session.handover_on_end is off, so an end leaves no handover.": policy.handoverOnEnd,
  }).flatMap(([message, isOn]) => isOn ? [] : warning(message));
  return [...reading.problems.map(fault), ...off];
}

/** A check that cannot run is a fault: health must never be green for lack of looking. */
async function findingsOf(
  check: string,
  well: string,
  examine: () => Promise<Complaint[]> | Complaint[],
): Promise<Finding[]> {
  const reading = new Reading();
  const complaints = await reading.attempt(examine) ?? reading.problems.map(fault);
  return complaints.length > 0
    ? complaints.map(({ status, message }) => ({ status, check, message }))
    : [{ status: "ok", check, message: well }];
}

export default defineOperation({
  command: "doctor",
  summary: "Check the settings, the local state, and that agents' events leave their records",
  details: "It writes nothing and uses no network. It exits 10 on a fault; a warning does not fail it.",
  example: "majordomus doctor",
  kind: "query",
  input: v.strictObject({}),
  output: v.object({ healthy: v.boolean(), findings: v.array(Finding) }),
  async run(_, env) {
    const checkout = await env.checkout();
    const now = env.now();
    const findings = (await Promise.all([
      findingsOf("settings", "The settings files and git's config can be read.", () => examineSettings(env, checkout)),
      findingsOf("state", "Local state is this checkout's own.", () => examination.examineDirectory(checkout)),
      findingsOf("ledger", "Every line can be read.", () => examination.examineLedger(checkout)),
      findingsOf("records", "Every record can be read.", () => examination.examineRecords(checkout)),
      findingsOf("task", "The task, if there is one, can be read.", () => (currentTask(checkout.state), [])),
      findingsOf("questions", "Every question can be read.", () => examination.examineQuestions(checkout)),
      findingsOf("episodes", "None is stranded.", () => examination.examineEpisodes(checkout, now)),
      findingsOf("events", "No event is missing its record.", () => examination.examineEvents(checkout)),
      findingsOf("continuity", "Nothing is pending or refused.", () => examination.examineTravel(checkout, now)),
      captureFindings(env).catch((error): Finding => ({ check: "hooks", ...fault(asFailure(error).message) })),
    ])).flat();
    return { healthy: findings.every(({ status }) => status !== "fault"), findings };
  },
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
