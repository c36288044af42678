// Two things that v1 has no member for are written into the signed body. The code mark is a last section that describes
// the carried code. The cover of a private record is three sections that say only that it is private, then its
// scope and its place among autosaves if it has those, then the ciphertext.
import type { ContinuityRecord } from "../record/format.ts";
import {
  type CodeMark,
  type CoverMark,
  describePrivate,
  MARK_BYTES,
  MOST_BACKUPS,
  type SaveMark,
  SCOPES,
} from "./content.ts";

const MOST_CONTINUED = 8;

const OPENING = "\n# Carried code\n";
const SECTION = new RegExp(
  String.raw`^(?:Payload: sha256 ([0-9a-f]{64}), files (\d{1,9}), commits (\d{1,9})\n)?`
    + String.raw`(?:Continues:((?: [0-9a-f]{32}){1,${MOST_CONTINUED}})\n)?(Record: [^\n]{1,80})\n$`,
);

type Place = Pick<ContinuityRecord, "device" | "parent">;

/**
 * Ties the section to its record. A writer that knows only v1 may copy it into a later one, where it must not count.
 */
const placeLine = ({ device, parent }: Place): string => `Record: by ${device.node} after ${parent ?? "none"}`;

function sectionOf(body: string): { at: number; parts: RegExpExecArray } | undefined {
  const tail = body.slice(-MARK_BYTES);
  const at = tail.lastIndexOf(OPENING);
  const parts = at < 0 ? null : SECTION.exec(tail.slice(at + OPENING.length));
  return parts ? { at: body.length - tail.length + at, parts } : undefined;
}

/** The handover's own words. */
export const withoutCodeMark = (body: string): string => body.slice(0, sectionOf(body)?.at);

export function withCodeMark(body: string, { code, continuesCode = [] }: CodeMark, place: Place): string {
  const rows = [
    ...code ? [`Payload: sha256 ${code.digest}, files ${code.files}, commits ${code.commits}`] : [],
    ...continuesCode.length > 0 ? [`Continues: ${continuesCode.slice(-MOST_CONTINUED).join(" ")}`] : [],
  ];
  return withoutCodeMark(body) + (rows.length > 0 ? `${OPENING}${[...rows, placeLine(place)].join("\n")}\n` : "");
}

export function readCodeMark(record: ContinuityRecord): CodeMark {
  const [, digest, files, commits, continued, place] = sectionOf(record.handover.body)?.parts ?? [];
  if (place === undefined || place !== placeLine(record)) return {};
  return {
    ...digest && { code: { digest, files: Number(files), commits: Number(commits) } },
    ...continued && { continuesCode: continued.trim().split(" ") },
  };
}

export const coverSections = (readers: number): string =>
  `# Objective\nThis handover is ${describePrivate(readers)}.\n\n# Current State\nIt is private.\n\n`
  + "# Next Action\nIt is private, so there is none to act on here.\n";

function savesSection({ serial, isSave, backups = [] }: SaveMark): string {
  const kept = backups.length > 0 ? `Backups: ${backups.slice(-MOST_BACKUPS).join(" ")}\n` : "";
  return serial ? `\n# Autosaves\n${isSave ? "Save" : "Serial"}: ${serial}\n${kept}` : "";
}

const ENCRYPTED = "\n# Encrypted\n";
const AFTER_COVER = new RegExp(
  String.raw`^(?:\n# Privacy\nScope: (${SCOPES.join("|")})\n)?`
    + String
      .raw`(?:\n# Autosaves\n(Save|Serial): ([0-9a-f]{32})\n(?:Backups:((?: [0-9a-f]{32}){1,${MOST_BACKUPS}})\n)?)?`
    + `${ENCRYPTED}(?=-----BEGIN AGE ENCRYPTED FILE-----\n)`,
);

export const coverFor = (readers: number, armoured: string, mark: CoverMark = {}): string =>
  coverSections(readers) + (mark.scope ? `\n# Privacy\nScope: ${mark.scope}\n` : "") + savesSection(mark) + ENCRYPTED
  + armoured;

/** Undefined for the body of a public record. */
export function readCover(body: string): { readers: number; armoured: string; mark: CoverMark } | undefined {
  const readers = Number(/^# Objective\nThis handover is private, for (\d{1,3}) /.exec(body)?.[1]);
  if (!readers || !body.startsWith(coverSections(readers))) return undefined;
  const rest = withoutCodeMark(body).slice(coverSections(readers).length);
  const [opening, scope, kind, serial, backups] = AFTER_COVER.exec(rest) ?? [];
  if (opening === undefined) return undefined;
  const mark: CoverMark = {
    ...scope && { scope: scope as CoverMark["scope"] },
    ...serial && { serial },
    ...kind === "Save" && { isSave: true },
    ...backups && { backups: backups.trim().split(" ") },
  };
  return { readers, armoured: rest.slice(opening.length), mark };
}
