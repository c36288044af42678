// The checks of `doctor` that read local state. Each returns what is wrong, or an empty list.
import { join } from "node:path";
import { brief } from "../../core/briefing/phrases.ts";
import { unansweredEvents } from "../../core/briefing/unanswered.ts";
import { count, firstOf, plainLines, shellWord } from "../../core/text.ts";
import { countHeldBack, describeLeftOut } from "../../core/wording/private.ts";
import type { Checkout } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { isWritable } from "../../host/files.ts";
import { readContinuity } from "../../host/state/continuity.ts";
import { IGNORE_FILE, STATE, statePath } from "../../host/state/directory.ts";
import { openEpisodes } from "../../host/state/episodes.ts";
import { LEDGER, parseEntry } from "../../host/state/ledger.ts";
import { readNote } from "../../host/state/notes.ts";
import { faultyQuestionLines, QUESTIONS } from "../../host/state/questions.ts";
import { readAddresses, readGrants } from "../../host/store/clearances.ts";
import { findDamage, storeDamaged } from "../../host/store/damage.ts";
import { strandedLocks } from "../../host/store/mend.ts";
import { readPassedOver } from "../../host/store/passed-over.ts";
import { STORE_REF, tipOf } from "../../host/store/refs.ts";
import { travelOf } from "../briefing/gather.ts";
import { abandonment } from "../episode/open.ts";

export interface Complaint {
  status: "warning" | "fault";
  message: string;
}

export const fault = (message: string): Complaint => ({ status: "fault", message });
export const warning = (message: string): Complaint => ({ status: "warning", message });

const named = (items: (string | number)[]): string => firstOf(items.map((item) => brief(`${item}`)), 5).join(", ");

export function checkDirectory({ state, top }: Checkout): Complaint[] {
  const written = ["", LEDGER, "handovers", "checkpoints", "sessions-open", "sessions", "locks"];
  const present = ["", "handovers/", "checkpoints/", "sessions-open/"]
    .flatMap((folder) => state.list(folder).map((name) => folder + name))
    .filter((name) => name !== "session-current.yaml"); // A link that the original tool writes and we never read.
  const planted = [...new Set([...written, ...present].flatMap((name) => state.planted(name) ?? []))];
  if (planted.length > 0) {
    const remedy = "Remove each link, and run git rm -r --cached -- .ai/local for what is tracked.";
    return [fault(`Tracked by git or a link, so neither read nor written: ${named(planted)}. ${remedy}`)];
  }
  if (state.isExposed()) {
    const cause = `${IGNORE_FILE} is blank, so git add would take in the local state.`;
    return [fault(`${cause} The next handover or hook restores it, as does: echo '*' > ${IGNORE_FILE}`)];
  }
  return written.filter((name) => !isWritable(join(top, STATE, name)))
    .map((name) => fault(`${statePath(name)} cannot be written, so no record is kept. Make it writable.`));
}

const ledgerRows = ({ state }: Checkout): string[] => plainLines(state.read(LEDGER) ?? "").split("\n");

export function checkLedger(checkout: Checkout): Complaint[] {
  const torn = ledgerRows(checkout).flatMap((row, at) => row.trim() && !parseEntry(row) ? at + 1 : []);
  const where = `${statePath(LEDGER)}, ${torn.length === 1 ? "line" : "lines"} ${named(torn)}`;
  return torn.length > 0 ? [warning(`${where}: torn or damaged, and skipped. Deleting such a line is safe.`)] : [];
}

const RECORD_OF: Record<string, string> = { start: "episode", compact: "checkpoint", end: "handover" };

export function checkEvents(checkout: Checkout): Complaint[] {
  const ledger = ledgerRows(checkout).flatMap((row) => parseEntry(row) ?? []);
  return unansweredEvents(ledger).map(({ event, count: arrived, since, failure }) => {
    const cause = `${count(arrived, `${event} event`)} arrived since ${since}, and no ${RECORD_OF[event]} followed.`;
    const why = failure ? `The last failure: ${failure}` : "No failure was recorded, so the hook was cut short.";
    return fault(`${cause} ${why} Run majordomus history to see them; the next such record clears this.`);
  });
}

export function checkRecords(checkout: Checkout): Complaint[] {
  const damaged: string[] = [];
  for (const kind of ["handover", "checkpoint"] as const) {
    for (const name of checkout.state.list(`${kind}s`)) readNote(checkout, kind, name, (path) => damaged.push(path));
  }
  openEpisodes(checkout.state, (name) => damaged.push(statePath(name)));
  return damaged.length > 0 ? [warning(`Damaged, and skipped: ${named(damaged)}. Mend or remove each.`)] : [];
}

export function checkEpisodes({ state }: Checkout, now: Date): Complaint[] {
  return openEpisodes(state).flatMap((episode) => {
    const reason = abandonment(state, episode, now)?.reason;
    return reason ? warning(`Episode ${episode.id} is still open, and ${reason}. The next start closes it.`) : [];
  });
}

export function checkQuestions({ state }: Checkout): Complaint[] {
  const form = "- [unresolved] <task or none> — <text> (<date>)";
  return faultyQuestionLines(state)
    .map((line) => fault(`${statePath(QUESTIONS)}, line ${line}: this is no question. Write it as ${form}.`));
}

export function checkTravel(checkout: Checkout, now: Date): Complaint[] {
  const { refusal, pending, waitsFor, heldBack, leftOut, failedSync } = travelOf(checkout, now);
  const retry = "Run majordomus continuity sync.";
  return [
    refusal && `The last publication was refused: ${refusal}`,
    pending > 0 && `${count(pending, "record")} of this device did not reach the remote. ${retry}`,
    failedSync && `The last sync with ${failedSync.remote} ended ${failedSync.outcome}. ${retry}`,
    heldBack > 0 && countHeldBack(heldBack),
    leftOut && describeLeftOut(leftOut),
    ...waitsFor.map((remote) =>
      `A record waits for ${remote}. Run majordomus continuity status to see how to send it.`
    ),
  ].flatMap((message) => message ? warning(message) : []);
}

export async function checkLocks(checkout: Checkout): Promise<Complaint[]> {
  const { own, shared } = await strandedLocks(checkout);
  return [
    ...own.map((path) => `${path} was left by a command that was killed. Run majordomus continuity sync to clear it.`),
    ...shared.map((path) =>
      `${path} stops git, and may be from a command that was killed. If no git is running, run: rm -- ${
        shellWord(path)
      }`
    ),
  ].map(fault);
}

const MOST_BLANK = 50;

export async function checkStore(env: Environment): Promise<Complaint[]> {
  const checkout = await env.checkout();
  const damage = await findDamage(checkout);
  if (damage) return firstOf(damage.files.map((file) => storeDamaged(file).message), MOST_BLANK).map(fault);
  for (const read of [readAddresses, readGrants, readPassedOver]) read(checkout);
  const positions = Object.values(readContinuity(checkout.state).branches);
  if (positions.length === 0 || await tipOf(checkout, STORE_REF)) return [];
  return [
    fault(
      `${STORE_REF} is gone, although this checkout stands on a record. Run majordomus continuity sync to rebuild it.`,
    ),
  ];
}
