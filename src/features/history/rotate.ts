// Moves the ledger's older lines to an archive, while other processes may be appending to it.
import { fileStamp } from "../../core/time.ts";
import { linkIfPossible, rename, writing } from "../../host/files.ts";
import { pause } from "../../host/lock.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import { LEDGER, LEDGER_ARCHIVE } from "../../workspace/state/ledger.ts";

export interface Rotation {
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
export function rotateLedger(
  state: StateDirectory,
  keep: number,
  openEpisodes: string[],
  now: Date,
): Promise<Rotation> {
  return state.locked("work", async () => {
    const saved = state.bytes(LEDGER);
    const ends: number[] = [];
    for (let at = saved?.indexOf(10) ?? -1; at >= 0; at = saved!.indexOf(10, at + 1)) ends.push(at + 1);
    const needed = Math.min(...openEpisodes.map((id) => saved?.indexOf(id) ?? -1).filter((at) => at >= 0));
    const archived = ends.slice(0, Math.max(0, ends.length - keep)).filter((end) => end <= needed).length;
    if (!saved || archived === 0) return { archived: 0, kept: ends.length };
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
