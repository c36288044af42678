// Runs every health check. None of them writes or uses the network.
import { asFailure } from "../../core/failure.ts";
import { MESH_FILE, PRIVATE_FILE, SHARED_FILE } from "../../core/settings/defaults.ts";
import { findDeviceKey } from "../../host/device.ts";
import { readDeclarations, workingFile } from "../../host/settings/files.ts";
import { checkSettings as checkConfig } from "../../host/settings/personal.ts";
import { checkSessions } from "../../workspace/state/agent-sessions.ts";
import { readCheckoutCode } from "../../workspace/state/code.ts";
import { readDecisions } from "../../workspace/state/decisions.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { currentTask } from "../../workspace/state/task.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { captureFindings } from "./check-hooks.ts";
import {
  checkDirectory,
  checkEpisodes,
  checkEvents,
  checkLedger,
  checkLocks,
  checkQuestions,
  checkRecords,
  checkStore,
  checkTravel,
  type Complaint,
  fault,
  warned,
} from "./check-state.ts";
import type { Finding } from "./results.ts";

async function checkSettings(workspace: Workspace): Promise<Complaint[]> {
  const { parseMesh, parsePrivate, parseShared } = await import("../../core/settings/parse.ts");
  const reader = new LenientReader();
  const policy = await reader.policy(workspace);
  await reader.attempt(() => readDeclarations(workspace));
  await reader.attempt(async () => checkConfig(workspace.config));
  // The default branch's copies are the ones in force, but a slip is cheapest to mend before it is merged.
  for (
    const [path, parse] of [[MESH_FILE, parseMesh], [SHARED_FILE, parseShared], [PRIVATE_FILE, parsePrivate]] as const
  ) {
    await reader.attempt(() => {
      const file = workingFile(workspace, path);
      return file && parse(file);
    });
  }
  const off = Object.entries({
    "session.briefing_on_start is off, so no agent is briefed.": policy.briefingOnStart,
    "session.checkpoint_on_compact is off, so a compaction leaves no checkpoint.": policy.checkpointOnCompact,
    "session.handover_on_end is off, so an end leaves no handover.": policy.handoverOnEnd,
  }).flatMap(([message, isOn]) => isOn ? [] : warned(message));
  return [...reader.problems.map(fault), ...off];
}

/** A check that cannot run is a fault: health must never be green for lack of looking. */
async function findingsOf(
  check: string,
  well: string,
  look: () => Promise<Complaint[]> | Complaint[],
): Promise<Finding[]> {
  const reader = new LenientReader();
  const complaints = await reader.attempt(look) ?? reader.problems.map(fault);
  return complaints.length > 0
    ? complaints.map(({ status, message }) => ({ status, check, message }))
    : [{ status: "ok", check, message: well }];
}

export async function checkHealth(workspace: Workspace): Promise<{ healthy: boolean; findings: Finding[] }> {
  const now = workspace.now();
  const findings = (await Promise.all([
    findingsOf("settings", "The settings files and git's config can be read.", () => checkSettings(workspace)),
    findingsOf("state", "Local state is this checkout's own.", () => checkDirectory(workspace)),
    findingsOf("ledger", "Every line can be read.", () => checkLedger(workspace)),
    findingsOf("records", "Every record can be read.", () => checkRecords(workspace)),
    findingsOf("task", "The task, if there is one, can be read.", () => (currentTask(workspace), [])),
    findingsOf("decisions", "The decision log can be read.", () => (readDecisions(workspace.state), [])),
    findingsOf("questions", "Every question can be read.", () => checkQuestions(workspace)),
    findingsOf("steps", "The agents' to-do lists can be read.", () => (checkSessions(workspace.state), [])),
    findingsOf("code", "What was carried, taken and excluded is known.", () => (readCheckoutCode(workspace), [])),
    findingsOf("episodes", "None is stranded.", () => checkEpisodes(workspace, now)),
    findingsOf("events", "No event is missing its record.", () => checkEvents(workspace)),
    findingsOf(
      "device",
      "The key, if there is one, can be read.",
      () => findDeviceKey(workspace.variables).then(() => []),
    ),
    findingsOf("store", "No file of the store is blank.", () => checkStore(workspace)),
    findingsOf("locks", "None is left in git's way.", () => checkLocks(workspace)),
    findingsOf("continuity", "Nothing is pending or refused.", () => checkTravel(workspace, now)),
    captureFindings(workspace).catch((error): Finding => ({ check: "hooks", ...fault(asFailure(error).message) })),
  ])).flat();
  return { healthy: findings.every(({ status }) => status !== "fault"), findings };
}
