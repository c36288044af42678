// Runs every health check. None of them writes or uses the network.
import * as v from "valibot";
import { asFailure } from "../../core/failure.ts";
import { decideAnswer } from "../../core/outlook/decide.ts";
import { Answer, Outlook } from "../../core/outlook/facts.ts";
import { MESH_FILE, PRIVATE_FILE, SHARED_FILE } from "../../core/settings/defaults.ts";
import { timestamp } from "../../core/time.ts";
import { findDeviceKey } from "../../host/device.ts";
import { readDeclarations, workingFile } from "../../host/settings/files.ts";
import { checkSessions } from "../../workspace/state/agent-sessions.ts";
import { readDecisions } from "../../workspace/state/decisions.ts";
import { readExclusions } from "../../workspace/state/exclusions.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { currentTask } from "../../workspace/state/task.ts";
import { ownRemote } from "../../workspace/store/destination.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import {
  checkDirectory,
  checkEpisodes,
  checkEvents,
  checkLedger,
  checkLocks,
  checkNotes,
  checkQuestions,
  checkStore,
  checkTravel,
  type Complaint,
  fault,
  Finding,
  warned,
} from "./checks.ts";
import { captureFindings } from "./hook-checks.ts";
import { troubleWithHooks } from "./judge-hooks.ts";
import { gatherOutlook } from "./outlook.ts";
import { checkWatcher } from "./watcher-check.ts";

async function checkAllSettings(workspace: Workspace): Promise<Complaint[]> {
  const { parseMesh, parsePrivate, parseShared } = await import("../../core/settings/parse.ts");
  const reader = new LenientReader();
  const policy = await reader.policy(workspace);
  await reader.attempt(() => readDeclarations(workspace));
  // It checks every setting of the person's own.
  await reader.attempt(() => ownRemote(workspace));
  // The default branch's copies are the ones in force, but a slip is cheapest to mend before it is merged.
  const parsers = [[MESH_FILE, parseMesh], [SHARED_FILE, parseShared], [PRIVATE_FILE, parsePrivate]] as const;
  for (const [path, parse] of parsers) {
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

/** `well` is said when there is no complaint. A check that cannot run is a fault, since it has proved nothing. */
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

/** A check that passes unless `read` throws. */
const canRead = (read: () => unknown) => async (): Promise<Complaint[]> => {
  await read();
  return [];
};

async function allFindings(workspace: Workspace): Promise<Finding[]> {
  return (await Promise.all([
    findingsOf("settings", "The settings files and git's config can be read.", () => checkAllSettings(workspace)),
    findingsOf("state", "Local state is this checkout's own.", () => checkDirectory(workspace)),
    findingsOf("ledger", "Every line of the history can be read.", () => checkLedger(workspace)),
    findingsOf("records", "Every record can be read.", () => checkNotes(workspace)),
    findingsOf("task", "The task, if there is one, can be read.", canRead(() => currentTask(workspace))),
    findingsOf("decisions", "The decision log can be read.", canRead(() => readDecisions(workspace.state))),
    findingsOf("questions", "Every question can be read.", () => checkQuestions(workspace)),
    findingsOf("steps", "The agents' to-do lists can be read.", canRead(() => checkSessions(workspace.state))),
    findingsOf("code", "What was carried, taken and excluded is known.", canRead(() => readExclusions(workspace))),
    findingsOf("episodes", "No agent's session was left open.", () => checkEpisodes(workspace)),
    findingsOf("events", "No event is missing its record.", () => checkEvents(workspace)),
    findingsOf("device", "The key, if there is one, can be read.", canRead(() => findDeviceKey(workspace.variables))),
    findingsOf("store", "No file of the store is blank.", () => checkStore(workspace)),
    findingsOf("locks", "None is left in git's way.", () => checkLocks(workspace)),
    findingsOf("continuity", "Nothing is pending or refused.", () => checkTravel(workspace)),
    findingsOf("watcher", "Automatic sync, if it is on, is keeping up.", () => checkWatcher(workspace)),
    captureFindings(workspace).catch((error): Finding => ({ check: "hooks", ...fault(asFailure(error).message) })),
  ])).flat();
}

export const Health = v.object({
  /** No finding is a fault. The answer has no part in it. */
  healthy: v.boolean(),
  /** Whether work in this checkout reaches this person's other machine by itself. */
  answer: Answer,
  /** What that rests on. Absent when it cannot be read. */
  outlook: v.optional(Outlook),
  checked_at: v.string(),
  findings: v.array(Finding),
});
export type Health = v.InferOutput<typeof Health>;

export async function checkHealth(workspace: Workspace): Promise<Health> {
  const findings = await allFindings(workspace);
  const healthy = findings.every(({ status }) => status !== "fault");
  const reader = new LenientReader();
  const { outlook, save } = await reader.attempt(() => gatherOutlook(workspace)) ?? {};
  const answer: Answer = outlook
    ? decideAnswer(outlook, { hooks: troubleWithHooks(findings), save, hasFault: !healthy }, workspace.now())
    : { arrives: healthy ? "unknown" : "no", reason: reader.problems.join(" ") };
  return { healthy, answer, outlook, checked_at: timestamp(workspace.now()), findings };
}
