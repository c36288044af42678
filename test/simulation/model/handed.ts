// Work that one person has handed to another, as one device can know it. It is cautious: a hand-over is left out once
// anything has happened that may have ended it.
import { isAnswer } from "./people.ts";
import { hasResumed } from "./waiting.ts";

export const isHanded = ({ scope }) => scope === "handed";

/** Whether `other` is a device of the person to whom the record was handed, as far as `device` knows. */
function isRecipient(model, device, { handedTo }, other) {
  const { teammates } = model.now.people[device];
  const isSamePerson = (one) =>
    one === other || model.isOwn(device, one) && model.isOwn(device, other)
    || teammates.has(one) && teammates.get(one) === teammates.get(other);
  return handedTo.some(isSamePerson);
}

export const isHandedTo = (model, device, record) =>
  isHanded(record) && !model.isOwn(device, record.device) && isRecipient(model, device, record, device);

/** Accepting outranks declining, and to go on from the work accepts it too. */
export function answerAt(model, device, record) {
  const isFromThem = (by) => isRecipient(model, device, record, by);
  const answers = [...model.now.people[device].heard]
    .filter((one) => isAnswer(one) && one.record === record.id && isFromThem(one.by));
  const goesOn = [...model.now.clones[device].records.values()]
    .some((later) => isFromThem(later.device) && model.wayBack(later).includes(record));
  if (goesOn || answers.some(({ kind }) => kind === "accepted")) return "accepted";
  return answers.length > 0 ? "declined" : "waiting";
}

/** It has not been ended, handed over anew, withdrawn or merged, in these records. */
export function stillStands(model, record, records) {
  const line = [...records.values()].filter((other) => other.line === record.line);
  const ends = (other) =>
    other !== record && model.wayBack(other).includes(record) && (other.isDone || isHanded(other));
  return !line.some(ends) && !model.landed.has(record.branch)
    && Object.values(model.wishes).every(({ withdrawn }) => !line.some(({ id }) => withdrawn.has(id)));
}

/** The hand-overs that the clone has and can read, and that still stand. */
function standingAt(model, device) {
  const { records } = model.now.clones[device];
  return [...records.values()]
    .filter((record) => isHanded(record) && model.canRead(device, record) && stillStands(model, record, records));
}

/** Those from a teammate that wait for this person's answer. */
export const handedToMe = (model, actor) =>
  standingAt(model, actor.device).filter((record) =>
    model.now.people[actor.device].teammates.has(record.device) && isHandedTo(model, actor.device, record)
    && answerAt(model, actor.device, record) === "waiting" && !hasResumed(actor, record)
    && !model.wishes[actor.device].dismissed.has(record.id)
  );

/** Those that this person has handed to someone who is still a teammate. */
export const handedByMe = (model, { device }) =>
  standingAt(model, device).filter((record) =>
    model.isOwn(device, record.device) && record.handedTo.some((one) => model.now.people[device].teammates.has(one))
  );
