// Reads, checks and rotates the ledger for the `history` commands.
import { Failure } from "../../core/failure.ts";
import { parseLedgerLine } from "../../core/state/ledger.ts";
import { count } from "../../core/text.ts";
import { fileStamp, minutesSince } from "../../core/time.ts";
import { linkIfPossible, rename, writing } from "../../host/files.ts";
import { otherCheckouts } from "../../host/git/worktrees.ts";
import { pause } from "../../host/lock.ts";
import { StateDirectory } from "../../host/state-directory.ts";
import { logEvent, openEpisodes } from "../../workspace/state/episodes.ts";
import { LEDGER, LEDGER_ARCHIVE, ledgerLines } from "../../workspace/state/ledger.ts";
import { shownBranch, type Workspace } from "../../workspace/workspace.ts";

/** A line with all its members, since `history` also shows what other tools have written. */
type AnyEntry = NonNullable<ReturnType<typeof parseLedgerLine>>;

interface LinePlace {
  path: string;
  line: number;
}

const UNIT_MINUTES: Record<string, number> = { m: 1, h: 60, d: 1440, w: 10_080 };

/** A time with no zone is UTC, as the ledger's are. */
function momentOf(since: string, now: Date): number {
  const span = /^(\d{1,6}) ?([mhdw])$/.exec(since);
  if (span) return now.getTime() - Number(span[1]) * UNIT_MINUTES[span[2]] * 60_000;
  const [, date, time = "00:00", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::[\d.]+)?)(Z|[+-]\d\d:\d\d)?)?$/.exec(since) ?? [];
  const moment = date ? Date.parse(`${date}T${time}${zone}`) : NaN;
  if (!Number.isNaN(moment)) return moment;
  throw new Failure("usage", "usage", "--since must be a span such as 90m, 12h or 7d, or a time such as 2026-11-02.");
}

export function readHistory(
  workspace: Workspace,
  { task, event, since, limit = 50 }: { task?: string; event?: string; since?: string; limit?: number },
): { events: AnyEntry[]; more: boolean; skipped: LinePlace[] } {
  const from = since === undefined ? undefined : momentOf(since, workspace.now());
  const isWanted = (entry: AnyEntry): boolean =>
    (task === undefined || entry.task_id === task)
    && (event === undefined || `${entry.event}.`.startsWith(`${event}.`))
    && (from === undefined || typeof entry.ts === "string" && Date.parse(entry.ts) >= from);
  const events: AnyEntry[] = [];
  const skipped = [];
  for (const { text, path, line } of ledgerLines(workspace.state)) {
    const entry = parseLedgerLine(text);
    if (!entry) skipped.push({ path, line });
    else if (isWanted(entry)) {
      events.push(typeof entry.branch === "string" ? { ...entry, branch: shownBranch(entry.branch) } : entry);
    }
    if (events.length > limit) break;
  }
  if (skipped.length > 0) {
    const what = `${count(skipped.length, "damaged line")}, the last at line ${skipped[0].line} of ${skipped[0].path}`;
    workspace.terminal.notice(`warning: Skipped ${what}. Run majordomus history --validate.`);
  }
  return { events: events.slice(0, limit).reverse(), more: events.length > limit, skipped: skipped.reverse() };
}

function problemOf(entry: AnyEntry | undefined, now: Date): string | undefined {
  if (!entry) return "is torn, or is no JSON object with an event";
  return typeof entry.ts === "string" && minutesSince(entry.ts, now) !== undefined ? undefined : "has no valid ts";
}

export function validateHistory(
  workspace: Workspace,
): { ok: boolean; lines: number; faults: (LinePlace & { problem: string })[] } {
  const faults = [];
  let total = 0;
  for (const { path, line, text } of ledgerLines(workspace.state)) {
    const problem = problemOf(parseLedgerLine(text), workspace.now());
    if (problem) faults.push({ path, line, problem });
    total++;
  }
  return { ok: faults.length === 0, lines: total, faults: faults.reverse() };
}

interface Rotation {
  archived: number;
  kept: number;
  archive?: string;
}

/** Long enough for a writer that opened the old ledger to end its one write. */
const SETTLE_MS = 250;

/** Gives the ledger's file the name `archive`, and puts one that holds `kept` in its place. */
function startAfresh(state: StateDirectory, archive: string, kept: string): void {
  const [from, to] = [state.writable(LEDGER), state.writable(archive)];
  writing(to, () => {
    if (!linkIfPossible(from, to)) {
      // With no hard links the name is free for a moment, and a writer may begin a new file under it.
      rename(from, to);
      if (state.create(LEDGER, kept)) return;
      kept += state.read(LEDGER);
    }
    state.replace(LEDGER, kept);
  });
}

/**
 * Moves all but the newest `keep` lines to an archive, stopping at the first line of an open episode, whose
 * envelope is still to be worked out from them. Writers take no lock, so the old file stays linked as the archive
 * until what they appended to it meanwhile has been copied back. A kill may double lines, and loses none.
 */
function rotateLedger(
  state: StateDirectory,
  keep: number,
  openIds: string[],
  now: Date,
): Promise<Rotation> {
  return state.locked("work", async () => {
    const saved = state.bytes(LEDGER);
    if (!saved) return { archived: 0, kept: 0 };
    const ends: number[] = [];
    for (let at = saved.indexOf("\n"); at >= 0; at = saved.indexOf("\n", at + 1)) ends.push(at + 1);
    const needed = Math.min(...openIds.map((id) => saved.indexOf(id)).filter((at) => at >= 0));
    const archived = ends.slice(0, Math.max(0, ends.length - keep)).filter((end) => end <= needed).length;
    if (archived === 0) return { archived: 0, kept: ends.length };
    const [cut, end] = [ends[archived - 1], ends.at(-1)!];
    const serial = String(state.list(LEDGER_ARCHIVE).length + 1).padStart(4, "0");
    const name = `${LEDGER_ARCHIVE}/${serial}--${fileStamp(now)}.jsonl`;
    startAfresh(state, name, saved.toString("utf8", cut, end));
    await pause(SETTLE_MS);
    const late = state.bytes(name)!.toString("utf8", end);
    if (late) state.append(LEDGER, late.endsWith("\n") ? late : `${late}\n`);
    state.replace(name, saved.subarray(0, cut));
    return { archived, kept: ends.length - archived, archive: state.pathOf(name) };
  });
}

export async function rotateHistory(workspace: Workspace, { keep = 1000 }: { keep?: number }): Promise<Rotation> {
  const open = [workspace.top, ...await otherCheckouts(workspace)].flatMap((top) =>
    openEpisodes({ checkoutState: new StateDirectory(top) })
  );
  const rotation = await rotateLedger(workspace.state, keep, open.map(({ id }) => id), workspace.now());
  if (rotation.archive) logEvent(workspace, { event: "ledger.rotated", ...rotation });
  return rotation;
}
