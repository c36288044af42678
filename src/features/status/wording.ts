// Where the work stands, in the words of the guide.
import { brief, cited, quotation, REBASE_STOPPED } from "../../core/briefing/phrases.ts";
import { deviceName } from "../../core/device-name.ts";
import { describeHeldBack, describeLeftOut, describeLocked } from "../../core/privacy/wording.ts";
import { listing, nextRows, waitingRows } from "../../core/record/wording.ts";
import { clip, count, firstOf, lines, oneLine, type Paint } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import type { Status } from "./results.ts";

const SHOWN = 5;

function handoverRows({ handover }: Status, paint: Paint): string[] {
  if (!handover) return ["This branch has no handover."];
  const { state, objective, next_action, device, derived, age_minutes } = handover;
  const here = derived ? "derived here" : "written here";
  const origin = `${device === undefined ? here : `from ${brief(deviceName(device), 40)}`}, ${
    describeAge(age_minutes)
  }`;
  const why = {
    current: undefined,
    done: "This work is done.",
    moved_on: "This work has gone on elsewhere, so the Next Action here is out of date.",
    stale: "It is too old to act on. majordomus handover --resolve --full prints it.",
    withheld: "Its text is withheld, because its signer or its record is no longer trusted.",
  }[state];
  return [
    ...objective ? [`${paint("bold", "Objective")} (${origin}):`, `> ${brief(objective, 400)}`] : [],
    ...why ? [why] : [paint("bold", "Next Action:"), ...firstOf(quotation(clip(next_action ?? "", 2000)), 12)],
  ];
}

function unsentRows({ unsent }: Status, paint: Paint): string[] {
  const rows = [
    unsent.handover && "The latest handover.",
    unsent.records > 0 && `${count(unsent.records, "handover")} that the remote does not have yet.`,
    unsent.commits > 0 && `${count(unsent.commits, "unpushed commit")}.`,
    unsent.files > 0 && `${count(unsent.files, "uncommitted file")}.`,
  ].filter((row) => row !== false);
  return listing(paint("yellow", "Not sent yet:"), rows, String);
}

export function statusText(status: Status, paint: Paint): string {
  const { branch, task, questions, waiting, waiting_total, synced_minutes_ago: synced } = status;
  const asOf = synced === undefined ? "This checkout has never synced." : `The last sync was ${describeAge(synced)}.`;
  return lines(
    `On ${branch === undefined ? "a detached HEAD" : paint("bold", brief(branch, 120))}${
      task ? `, task ${cited(task)}` : ""
    }.`,
    status.rebasing && REBASE_STOPPED,
    handoverRows(status, paint),
    listing("Open questions:", questions, (text) => `> ${brief(text)}`, SHOWN),
    waiting_total > 0
      ? waitingRows(waiting, waiting_total, paint)
      : `Nothing is waiting ${status.locked ? "for this device" : "from elsewhere"}. ${asOf}`,
    status.locked && describeLocked(status.locked),
    status.left_out && describeLeftOut(status.left_out),
    unsentRows(status, paint),
    (status.held_back ?? []).slice(0, SHOWN).map(describeHeldBack)
      .flatMap(([why, ...choices]) => [paint("yellow", why), ...choices.map((choice) => `  ${choice}`)]),
    status.problems.map((problem) => paint("yellow", oneLine(problem))),
    nextRows(status.next),
  );
}
