// What a record may carry: how much code, and under which paths. Paths are held as latin1, a character a byte, so that
// any file name survives.
import { count } from "../text.ts";

/**
 * Hosts warn of a file over 50 MiB, and the payload is one file. `bytes` counts every new version before compression.
 */
export const CODE_LIMITS = { bytes: 50 * 1024 * 1024, files: 10_000 } as const;

/** A sync removes a backup once it is this old. */
export const BACKUP_DAYS = 30;

/** Data that does not compress grows a little when it is packed. */
export const MOST_PAYLOAD_BYTES = CODE_LIMITS.bytes * 1.25;

export interface Sized {
  path: string;
  bytes: number;
}

export const totalBytes = (items: { bytes: number }[]): number => items.reduce((sum, { bytes }) => sum + bytes, 0);

const NAMED = 5;

/** The largest files, each with all its versions, when the whole is past the limit. */
export function overLimit(items: Sized[]): { total: number; largest: Sized[] } | undefined {
  const total = totalBytes(items);
  if (total <= CODE_LIMITS.bytes) return undefined;
  return { total, largest: heaviest(items.filter(({ path }) => path !== "")) };
}

/** The top folders with the most files, when there are too many files. `bytes` is then a count. */
export function overCount(paths: string[]): Sized[] | undefined {
  if (paths.length <= CODE_LIMITS.files) return undefined;
  return heaviest(paths.map((path) => ({ path: path.split("/")[0], bytes: 1 })));
}

/** The fewest items to drop so that the rest fit in `room`, the largest first. */
export function largestOver<T extends Sized>(items: T[], room: number): T[] {
  let excess = totalBytes(items) - room;
  const dropped: T[] = [];
  for (const item of items.toSorted((a, b) => b.bytes - a.bytes)) {
    if (excess <= 0) break;
    dropped.push(item);
    excess -= item.bytes;
  }
  return dropped;
}

/**
 * The folders to drop to be rid of `excess` paths, the fullest first. A folder whose bulk lies in one below it is
 * looked into, so that `app/node_modules` goes and `app/src` does not. The top is `.`.
 */
export function fullestFolders(paths: string[], excess: number, prefix = ""): { folder: string; paths: string[] }[] {
  const byPrefix = new Map<string, string[]>();
  for (const path of paths) {
    const below = path.slice(0, path.indexOf("/", prefix.length) + 1) || prefix;
    if (!byPrefix.get(below)?.push(path)) byPrefix.set(below, [path]);
  }
  const groups = [...byPrefix].sort(([, a], [, b]) => b.length - a.length);
  const folder = prefix.slice(0, -1) || ".";
  if (prefix && groups[0][1].length < paths.length / 4) return [{ folder, paths }];
  return groups.flatMap(([below, inside]) => {
    if (excess <= 0) return [];
    const dropped = below === prefix ? [{ folder, paths: inside }] : fullestFolders(inside, excess, below);
    for (const one of dropped) excess -= one.paths.length;
    return dropped;
  });
}

function heaviest(items: Sized[]): Sized[] {
  const sums = new Map<string, number>();
  for (const { path, bytes } of items) sums.set(path, (sums.get(path) ?? 0) + bytes);
  return [...sums].map(([path, bytes]) => ({ path, bytes })).sort((a, b) => b.bytes - a.bytes).slice(0, NAMED);
}

export function describeAmount({ files, commits }: { files: number; commits: number }): string {
  const parts = [commits > 0 && count(commits, "unpushed commit"), files > 0 && count(files, "uncommitted file")];
  return parts.filter(Boolean).join(" and ");
}

export interface SecretInCode {
  what: string;
  /** Absent for a commit's message, and for a name that is itself the secret. */
  path?: string;
  line?: number;
  /** The unpushed commit that holds it. */
  commit?: string;
  /** The file on disk no longer has it. */
  isStaged?: boolean;
}

/** The folders above a path, the top one first. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

export const isAtOrUnder = (path: string, folder: string): boolean => path === folder || path.startsWith(`${folder}/`);

export const shownPath = (path: string): string =>
  new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.from(path, (byte) => byte.charCodeAt(0)));

/** Names that some file system takes for one and the same are equal in this form. */
export const folded = (path: string): string =>
  shownPath(path).replace(/[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g, "").normalize("NFC").toLowerCase();

/** Whether a path could lead out of the checkout, or into `.git` or `.ai/local`, on any file system. */
export function isForbidden(path: string): boolean {
  const names = folded(path).split(/[/\\]/);
  if (path.split("/").includes("") || names.some((name) => name === "." || name === "..")) return true;
  // Windows drops a stream's name and closing dots and spaces, and has a short name for each folder.
  const bare = names.map((name) => name.split(":")[0].replace(/(?<![. ])[. ]+$/, ""));
  if (bare.some((name) => name === ".git" || name === "git~1")) return true;
  return /^(\.ai|ai~1)$/.test(bare[0]) && (bare.length === 1 || bare[1] === "local");
}
