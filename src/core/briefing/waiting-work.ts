// Tells an agent of work that waits. How it stands and what can be run are the standing's own words. This adds only
// whose words may be repeated, and whether to ask the user.
import type { HeldWork } from "../plan/auto-resume.ts";
import { choiceRows, isPlainChoice } from "../standing/rows.ts";
import type { Choice, Standing } from "../standing/standing.ts";
import { firstOf, short } from "../text.ts";
import { describeAge } from "../time.ts";
import { brief, cited, citedDevice, type Opening, passage } from "./phrases.ts";

/** A hands-off start has nobody watching, so it repeats only the words of one's own or a vouched-for device. */
export function mayRepeatWords({ record, whose }: Standing, opening?: Opening): boolean {
  if (whose === "untrusted" || whose === "unchecked") return false;
  if (!opening || whose === "this_device") return true;
  if (whose === "mine" && record !== opening.held?.record) return true;
  return record === opening.held?.record && opening.held.why !== "unvouched";
}

const SIGNERS: Record<Exclude<Standing["whose"], "untrusted">, string> = {
  this_device: "signed by this device",
  mine: "signer trusted",
  teammate: "signer trusted",
  unchecked: "signer not checked",
};

/** The code is spoken of beside the labels, since the briefing may hold another handover too. */
function labelsAndCode({ device, age_minutes, whose, about_code }: Standing): string[] {
  if (whose === "untrusted") return [];
  const labels = `Waiting handover (${describeAge(age_minutes)}), from device ${citedDevice(device)}, ${
    SIGNERS[whose]
  }.`;
  return [about_code ? `${labels} ${about_code}` : labels];
}

const NOT_RESUMED: Partial<Record<NonNullable<HeldWork["why"]>, string>> = {
  unvouched: "It was not resumed, because that device is neither paired nor on the default branch's trust list.",
  untrusted: "Tell the user: if the device is theirs, they run `majordomus pair` on it and paste what it prints here.",
};

/** `isUsersCall` says that even a single plain choice would put other work aside. */
export function askAbout(choices: Choice[], isUsersCall: boolean): string[] {
  if (choices.length === 0) return [];
  const [, ...rows] = choiceRows(choices);
  if (choices.length > 1) return ["Ask the user which of these to run:", ...rows];
  const asks = isUsersCall || !isPlainChoice(choices[0]);
  return [asks ? "Ask the user before you run this:" : "Tell the user. To go on with it:", ...rows];
}

interface Circumstances {
  /** The other work that waits. */
  others: Standing[];
  /** This checkout has words of its own that going on would put aside. */
  hasOwnWords?: boolean;
  opening?: Opening;
}

export function describeWaiting(work: Standing, { others, hasOwnWords = false, opening }: Circumstances): string[] {
  const why = opening?.held?.record === work.record ? opening.held.why : undefined;
  // A device that was removed may be stolen, and only a signer that could still be listed has more than `dismiss`.
  const isShutOut = why === "untrusted" && work.choices.every(({ do: kind }) => kind === "dismiss");
  const doubt = why && !isShutOut && NOT_RESUMED[why];
  const hasRival = others.some(({ branch, state }) => branch === work.branch && state === "waiting");
  const choices = doubt ? work.choices.filter(isPlainChoice).slice(0, 1) : work.choices;
  return [
    work.headline,
    ...doubt ? [doubt] : [],
    ...askAbout(choices, why !== undefined || hasOwnWords || hasRival || work.whose === "unchecked"),
    ...labelsAndCode(work),
  ];
}

/** For work on another branch, which no start resumes. Words that are history give no step. */
export function nextStepOf(work: Standing, staleMinutes = Infinity, opening?: Opening): string[] {
  const isCurrent = work.state === "waiting" && (work.age_minutes ?? 0) < staleMinutes;
  return isCurrent && mayRepeatWords(work, opening) ? passage("Its next step:", brief(work.next ?? "", 450)) : [];
}

/** One line for each. `more` counts those that were not judged. */
export function listWaiting(all: Standing[], most: number, more: number, opening?: Opening): string[] {
  const rows = all.map((work) => {
    const { record, age_minutes, whose, headline, task, objective } = work;
    if (whose === "untrusted") return headline;
    const title = mayRepeatWords(work, opening) && (task ?? objective);
    const labels = `${short(record)} (${describeAge(age_minutes)}, ${SIGNERS[whose]})`;
    return `${labels}: ${headline}${title ? ` ${cited(title, 60)}` : ""}`;
  });
  return firstOf(rows, most, rows.length + more).map((row) => `- ${row}`);
}
