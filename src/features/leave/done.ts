// The whole of `done`: close the task, publish a last record on this branch's line, and sync.
import { Failure } from "../../core/failure.ts";
import { refusal } from "../../core/handover/problems.ts";
import { byTime, type RecordSummary } from "../../core/record/summary.ts";
import { labelOf } from "../../core/record/wording.ts";
import { defaultBranchNames } from "../../host/git/branches.ts";
import { bounded } from "../../host/invocation.ts";
import { isEnding } from "../../workspace/state/notes.ts";
import { resolveNotes } from "../../workspace/state/resolution.ts";
import { currentTask, isUnfinished } from "../../workspace/state/task.ts";
import { openStore } from "../../workspace/store/open.ts";
import { readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { withdrawnIfKnown } from "../../workspace/trust/withdrawn-words.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { resumeRecord } from "../arrive/resume.ts";
import { backUpUntakenCode } from "../carry/backup.ts";
import type { WrittenHandover } from "../notes/fit.ts";
import { authorHandover, earlierObjective } from "../notes/handover.ts";
import { synchronise, type SyncInput } from "../sync/sync.ts";
import { openQuestionBreaches } from "../tasks/contract.ts";
import { finishTask } from "../tasks/tasks.ts";
import { boundFor, settleIntent } from "./intent.ts";
import { publishAndSync } from "./leave.ts";
import type { Done } from "./results.ts";

/** The record that has taken this branch's work furthest, if it has not been resumed here. */
function unreachedHead({ position, lines, offers, trust, branch }: Snapshot, workspace: Workspace): string | undefined {
  const isOwn = ({ key }: RecordSummary): boolean => key === trust.ownKey || trust.mine.has(key);
  const onLine = position && lines.byId.get(position.line)?.live.filter((head) => offers.trusted.includes(head));
  if (onLine) return onLine.toSorted(byTime).at(-1)?.id;
  // On the default branch, what waits may well be a colleague's own work.
  const isShared = branch === undefined || defaultBranchNames(workspace).includes(branch);
  const here = offers.trusted.filter((head) => head.branch === branch && (isOwn(head) || !isShared));
  return here.length === 1 ? here[0].id : undefined;
}

/** Gives the record that the last one will continue. That must be the newest, or the newest would stay on offer. */
async function catchUp(opened: Workspace, input: SyncInput): Promise<RecordSummary | undefined> {
  const { remote } = await synchronise(opened, { ...input, onlyReads: "others" });
  const workspace = await openStore(opened);
  const snapshot = await readSnapshot(workspace);
  const record = unreachedHead(snapshot, workspace);
  // Publishing does this too, but by then the task would be closed.
  const { problems } = await backUpUntakenCode(
    workspace,
    snapshot,
    snapshot.graph.survivor(record ?? snapshot.position?.record),
    remote,
  );
  if (problems.length > 0) {
    const { code, message } = refusal(problems, "The work was not ended");
    throw new Failure("declined", code, message);
  }
  const { resumed, plan } = record ? await resumeRecord(workspace, { record, accept_source: true }) : {};
  if (resumed) {
    workspace.terminal.notice(`note: This takes in the work that was waiting from ${labelOf(plan!.record!)}.`);
  }
  return snapshot.local.records.get((resumed ? record : snapshot.position?.record) ?? "");
}

function lastHandover(
  workspace: Workspace,
  text: string | undefined,
  earlier: string | undefined,
): Promise<WrittenHandover> {
  const { branch = "a detached HEAD" } = workspace;
  const sections = [
    ["Objective", earlier ?? `The work on ${branch}.`],
    ["Current State", text?.trim() || "The work is done."],
    ["Next Action", "None. The work is done."],
  ];
  const given = Object.fromEntries(sections.map(([name, text]) => [name, { text, from: "TEXT" }]));
  return authorHandover({ text: "", given }, {}, workspace, { done: "true" });
}

export async function endWork(workspace: Workspace, input: { text?: string } & SyncInput): Promise<Done> {
  const text = input.text && bounded(input.text);
  const parent = await catchUp(workspace, input);
  const task = currentTask(workspace);
  const earlier = resolveNotes(workspace, "handover", undefined);
  if (!task && !earlier && !text) {
    const message =
      "This branch has no task and no handover, so there is nothing to end. Switch to the branch of the work.";
    throw new Failure("missing", "no_work", message);
  }
  const finished = isUnfinished(task) ? await finishTask(workspace, {}) : undefined;
  if (finished && !finished.finished) return { done: false, task: finished.task, unmet: finished.unmet };
  // A task that came with a resume need not have been started here, and its questions still have to be answered.
  const unmet = !task && parent?.task !== undefined && !parent.completed ? openQuestionBreaches(workspace) : [];
  if (unmet.length > 0) return { done: false, unmet };
  // Run again after a failure, it sends the last handover that it wrote then.
  const saved = !finished && !text && earlier?.authored && isEnding(earlier.authored) ? earlier.authored : undefined;
  const objective = (await earlierObjective(workspace, { no_task: true }))?.text;
  const title = (await withdrawnIfKnown(workspace)).taskUnlessWithdrawn(task)?.title;
  const written = saved ? undefined : await lastHandover(workspace, text, objective ?? title ?? parent?.task);
  const intent = boundFor(workspace, await settleIntent(workspace, {}), input.remote);
  const { publish, sync, kept_back } = await publishAndSync(workspace, intent, input, written ?? saved?.name);
  return { done: true, task: finished?.task, unmet: [], publish, sync, kept_back };
}
