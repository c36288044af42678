// The whole ledger, with the older lines that rotation moved to ledger-archive/.
import { Buffer } from "node:buffer";
import { linkSync } from "node:fs";
import { plainLines } from "../../core/text.ts";
import { fileStamp } from "../../core/time.ts";
import { rename, writing } from "../../host/files.ts";
import { pause } from "../../host/lock.ts";
import { type StateDirectory, statePath } from "../../host/state-directory.ts";
import { LEDGER, type LedgerEntry, parseEntry } from "./ledger.ts";

const ARCHIVE = "ledger-archive";

export interface LedgerLine {
  /** Relative to the repository. */
  path: string;
  line: number;
  /** Absent when the line is torn or no event. */
  entry?: LedgerEntry;
}

/** Newest first. An archive is read only when the caller gets that far. */
export function* ledgerLines(state: StateDirectory): Generator<LedgerLine> {
  for (const name of [LEDGER, ...state.list(ARCHIVE).reverse().map((file) => `${ARCHIVE}/${file}`)]) {
    const rows = plainLines(state.read(name) ?? "").split("\n");
    for (let line = rows.length; line > 0; line--) {
      if (rows[line - 1].trim()) yield { path: statePath(name), line, entry: parseEntry(rows[line - 1]) };
    }
  }
}

export interface Rotation {
  archived: number;
  kept: number;
  archive?: string;
}

/** Long enough for a writer that opened the old ledger to end its one write. */
const SETTLE_MS = 250;

/** Gives the ledger's file the name `archive`, and puts one that holds `kept` in its place. */
function startAfresh(state: StateDirectory, archive: string, kept: Buffer): void {
  const [from, to] = [state.writable(LEDGER), state.writable(archive)];
  writing(to, () => {
    try {
      linkSync(from, to);
    } catch {
      // With no hard links the name is free for a moment, and a writer may begin a new file under it.
      rename(from, to);
      if (state.create(LEDGER, kept.toString())) return;
      kept = Buffer.concat([kept, state.bytes(LEDGER)!]);
    }
    state.replace(LEDGER, kept);
  });
}

/**
 * Moves all but the newest `keep` lines to an archive, stopping at the first line of an open episode, whose
 * envelope is still to be worked out from them. Writers take no lock, so the old file stays linked as the archive
 * until what they appended to it meanwhile has been carried over. A kill may double lines, and loses none.
 */
export function rotateLedger(
  state: StateDirectory,
  keep: number,
  openEpisodes: string[],
  now: Date,
): Promise<Rotation> {
  return state.locked("ledger", async () => {
    const saved = state.bytes(LEDGER);
    const ends: number[] = [];
    for (let at = saved?.indexOf(10) ?? -1; at >= 0; at = saved!.indexOf(10, at + 1)) ends.push(at + 1);
    const needed = Math.min(...openEpisodes.map((id) => saved?.indexOf(id) ?? -1).filter((at) => at >= 0));
    const archived = ends.slice(0, Math.max(0, ends.length - keep)).filter((end) => end <= needed).length;
    if (!saved || archived === 0) return { archived: 0, kept: ends.length };
    const [cut, end] = [ends[archived - 1], ends.at(-1)!];
    const serial = String(state.list(ARCHIVE).length + 1).padStart(4, "0");
    const name = `${ARCHIVE}/${serial}--${fileStamp(now)}.jsonl`;
    startAfresh(state, name, saved.subarray(cut, end));
    await pause(SETTLE_MS);
    const late = state.bytes(name)!.toString("utf8", end);
    if (late) state.append(LEDGER, late.endsWith("\n") ? late : `${late}\n`);
    state.replace(name, saved.subarray(0, cut));
    return { archived, kept: ends.length - archived, archive: statePath(name) };
  });
}
