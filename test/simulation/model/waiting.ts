// The work that a clone must be told of. It is cautious: whatever may have ended, or been passed over, is left out.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { isEdit, without } from "./words.ts";

/** A resume saves the handover in a file whose name ends in the start of the record's id. */
export function hasResumed({ common }, record) {
  const folder = join(common, "../.ai/local/state/handovers");
  const names = statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
  return names.some((name) => name.includes(record.id.slice(0, 16)));
}

/** Its commit's changes are in `main`, and its branch is gone. */
export function mayBeMerged({ objects, now }, { fetched }, { branch, head }) {
  const isGone = !now.remotes.origin.branches.has(branch) || !fetched.has(branch);
  const edits = head ? [...objects.wordsOfFiles(head)].filter(isEdit) : [];
  return isGone && without(edits, objects.wordsOfHistory(fetched.get("main"))).length === 0;
}

const mayBeAccepted = (model, device, record) =>
  [...model.now.people[device].heard].some((one) => one.kind === "accepted" && one.record === record.id)
  || [...model.now.clones[device].records.values()].some((later) =>
    !model.isOwn(device, later.device) && model.wayBack(later).slice(1).includes(record)
  );

/** Someone else's record has no say in this person's work, unless it was handed over or the clone has resumed it. */
const recordsThatCount = (model, actor) =>
  [...model.now.clones[actor.device].records.values()].filter((record) =>
    !model.isSomeoneElses(actor.device, record.device) || record.scope === "handed" || hasResumed(actor, record)
  );

/** The records of this person's other devices whose work certainly goes on. */
function openRecords(model, actor) {
  const { device } = actor;
  const clone = model.now.clones[device];
  const records = recordsThatCount(model, actor);
  const withdrawn = Object.values(model.wishes).flatMap((wishes) => [...wishes.withdrawn]);
  const newest = model.newestOf(records);
  const isFork = ({ id, line }) => newest.some((other) => other.line === line && other.id !== id);
  const inDoubt = [
    ...newest.filter(isFork),
    ...records.filter((record) => record.scope === "handed" && mayBeAccepted(model, device, record)),
    ...withdrawn.map((id) => model.records.get(id)),
    ...records.filter((record) => record.isDone || record.passesOver || model.wishes[device].dismissed.has(record.id)),
    ...records.filter((record) => !record.isDone && record.branch !== "main" && mayBeMerged(model, clone, record)),
  ];
  return records.filter((record) =>
    model.now.people[device].own.has(record.device) && model.canRead(device, record)
    && !inDoubt.some(({ line }) => line === record.line)
  );
}

/** The newest record of each piece of work, unless the clone has resumed it. */
export function waitingWords(model, actor) {
  const newest = model.newestOf(recordsThatCount(model, actor));
  return openRecords(model, actor).filter((record) => newest.includes(record) && !hasResumed(actor, record));
}

/** The records with edits on `origin` that this clone lacks, and that no later record says it took. */
export function waitingCode(model, actor, current) {
  const { records, words, backups } = model.now.clones[actor.device];
  const taken = recordsThatCount(model, actor).flatMap(({ continues }) => continues);
  // A branch that goes on with other work passes over the work that it stood on.
  const left = [...records.values()].filter((record) =>
    hasResumed(actor, record) && record.branch === current?.branch && record.line !== current?.line
  );
  return openRecords(model, actor).filter(({ id, line }) =>
    !taken.includes(id) && left.every((record) => record.line !== line)
    && without(model.now.remotes.origin.code.get(id)?.words ?? [], words, ...backups.values(), model.discarded).some(
      isEdit,
    )
  );
}
