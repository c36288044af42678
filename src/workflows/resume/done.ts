// The whole of `done`: close the task, publish a last record on this branch's line, and sync.
import { Failure } from "../../core/failure.ts";
import { refusal } from "../../core/notes/problems.ts";
import { byTime, type RecordSummary } from "../../core/record/summary.ts";
import type { Done } from "../../core/results/publish.ts";
import { labelOf } from "../../core/wording/records.ts";
import type { Checkout } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { defaultBranchNames } from "../../host/git/branches.ts";
import { bounded } from "../../host/given-text.ts";
import { isEnding } from "../../host/state/notes.ts";
import { resolveNotes } from "../../host/state/resolution.ts";
import { currentTask, isUnfinished } from "../../host/state/task.ts";
import { withdrawnIfKnown } from "../../host/trust/withdrawn-words.ts";
import { openClone } from "../clone/open-clone.ts";
import { readSnapshot, type Snapshot } from "../clone/snapshot.ts";
import { keepUntakenCode } from "../code/keep-untaken.ts";
import { earlierObjective } from "../notes/earlier-objective.ts";
import type { Written } from "../notes/fit.ts";
import { authorHandover } from "../notes/write-handover.ts";
import { publishAndSync } from "../publish/publish-and-sync.ts";
import { synchronise, type SyncInput } from "../sync/sync.ts";
import { openQuestionBreaches } from "../task/contract.ts";
import { finishTask } from "../task/finish.ts";
import { resumeRecord } from "./resume.ts";

/** The record that has taken this branch's work furthest, if this checkout has not resumed it. */
function unreachedHead({ position, lines, offers, trust, branch }: Snapshot, checkout: Checkout): string | undefined {
  const isOwn = ({ key }: RecordSummary): boolean => key === trust.ownKey || trust.mine.has(key);
  const onLine = position && lines.byId.get(position.line)?.live.filter((head) => offers.trusted.includes(head));
  if (onLine) return onLine.toSorted(byTime).at(-1)?.id;
  // On the default branch, what waits may well be a colleague's own work.
  const isShared = branch === undefined || defaultBranchNames(checkout).includes(branch);
  const here = offers.trusted.filter((head) => head.branch === branch && (isOwn(head) || !isShared));
  return here.length === 1 ? here[0].id : undefined;
}

/** Gives the record that the last one will continue. That must be the newest, or the newest would stay on offer. */
async function catchUp(env: Environment, input: SyncInput): Promise<RecordSummary | undefined> {
  const { remote } = await synchronise(env, { ...input, onlyReads: "others" });
  const clone = await openClone(env);
  const snapshot = await readSnapshot(clone);
  const record = unreachedHead(snapshot, await env.checkout());
  // Publishing does this too, but by then the task would be closed.
  const { problems } = await keepUntakenCode(
    clone,
    snapshot,
    snapshot.graph.survivor(record ?? snapshot.position?.record),
    remote,
  );
  if (problems.length > 0) {
    const { code, message } = refusal(problems, "The work was not ended");
    throw new Failure("declined", code, message);
  }
  const { resumed, plan } = record ? await resumeRecord(env, { record, accept_source: true }) : {};
  if (resumed) env.terminal.notice(`note: This takes in the work that was waiting from ${labelOf(plan!.record!)}.`);
  return snapshot.local.records.get((resumed ? record : snapshot.position?.record) ?? "");
}

async function lastHandover(env: Environment, text: string | undefined, earlier: string | undefined): Promise<Written> {
  const { branch = "a detached HEAD" } = await env.checkout();
  const sections = [
    ["Objective", earlier ?? `The work on ${branch}.`],
    ["Current State", text?.trim() || "The work is done."],
    ["Next Action", "None. The work is done."],
  ];
  const given = Object.fromEntries(sections.map(([name, text]) => [name, { text, from: "TEXT" }]));
  return authorHandover({ text: "", given }, {}, env, { done: "true" });
}

export async function endWork(env: Environment, input: { text?: string } & SyncInput): Promise<Done> {
  const checkout = await env.checkout();
  const text = input.text && bounded(input.text);
  const parent = await catchUp(env, input);
  const task = currentTask(checkout);
  const earlier = resolveNotes(checkout, "handover", undefined);
  if (!task && !earlier && !text) {
    const message =
      "This branch has no task and no handover, so there is nothing to end. Switch to the branch of the work.";
    throw new Failure("missing", "no_work", message);
  }
  const finished = isUnfinished(task) ? await finishTask(env, {}) : undefined;
  if (finished && !finished.finished) return { done: false, task: finished.task, unmet: finished.unmet };
  // A task that came with a resume need not have been started here, and its questions still have to be answered.
  const unmet = !task && parent?.task !== undefined && !parent.completed ? openQuestionBreaches(checkout) : [];
  if (unmet.length > 0) return { done: false, unmet };
  // Run again after a failure, it sends the last handover that it wrote then.
  const saved = !finished && !text && earlier?.authored && isEnding(earlier.authored) ? earlier.authored : undefined;
  const objective = (await earlierObjective(env, { no_task: true }))?.text;
  const title = (await withdrawnIfKnown(env)).taskUnlessWithdrawn(task)?.title;
  const written = saved ? undefined : await lastHandover(env, text, objective ?? title ?? parent?.task);
  const { publish, sync, kept_back } = await publishAndSync(env, { ...input, written, handover: saved?.name });
  return { done: true, task: finished?.task, unmet: [], publish, sync, kept_back };
}
