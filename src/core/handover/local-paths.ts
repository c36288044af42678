// Paths that mean something on one machine only, and how they are rewritten to make sense on another.
import type { TypedLine } from "./typed-text.ts";

const { raw } = String;

/** Where a path can begin: not inside a word, a URL or a longer path. A compiler's `-I` may stand before it. */
const START = raw`(?:(?<![\w.\])}~@/\\-])(?:file://)?|(?<= -[A-Z]))`;
const END = raw`(?![\p{L}\p{N}_-]|\.\w)`;
const SEPARATOR = raw`(?:/|\\{1,2})`;
const WORD = raw`[^\s/\\"'\x60)\]|*,;]`;

/** A folder of this machine as a pattern. On Windows it may be written with either kind of slash. */
function folderPattern(folder: string): string {
  const segments = folder.split(/[\\/]/).filter(Boolean).map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  if (segments.length === 0) return "(?!)";
  return /^[A-Za-z]:/.test(folder) ? `/?${segments.join(SEPARATOR)}` : `/${segments.join("/")}`;
}

/**
 * Makes each path in the checkout relative. `tops` are the paths of its top folder, with and without symbolic links.
 */
export function withRelativePaths(text: string, tops: string[]): string {
  const pattern = new RegExp(`${START}(?:${tops.map(folderPattern).join("|")})${END}(${SEPARATOR}+(?=${WORD}))?`, "gu");
  return text.replace(pattern, (_, separator) => separator ? "" : ".");
}

/** A Windows account's name may hold spaces. They count as part of it only when a backslash follows the name. */
const ACCOUNT = raw`(?:${WORD}+(?: ${WORD}+){1,2}(?=\\)|${WORD}*)`;

const HOMES = [
  raw`(?:/?[A-Za-z](?::|%3[Aa])${SEPARATOR}[Uu]sers|(?:/mnt|/cygdrive)?/[a-z]/Users)${SEPARATOR}${ACCOUNT}`,
  raw`\\{1,4}wsl(?:\$|\.localhost)\\{1,2}[\w.-]{1,40}\\{1,2}home\\{1,2}${WORD}*`,
  raw`(?:(?:/var|/usr|/export)?/home|/Users)/${WORD}*`,
  raw`/root(?=/)`,
];

/** Writes each path in this user's `home`, or in anyone's, as `~/...`. */
export function withShortHomes(text: string, home: string): string {
  const pattern = new RegExp(raw`${START}(?:${folderPattern(home)}${END}|${HOMES.join("|")})((?:\\+${WORD}+)*)`, "gu");
  return text.replace(pattern, (_, rest: string) => `~${rest.replace(/\\+/g, "/")}`);
}

/** Applies `rewrite`, which must not add or remove a line. Gives all the lines, and those that changed. */
export function rewritten(
  lines: TypedLine[],
  rewrite: (text: string) => string,
  isExempt: (line: TypedLine) => boolean = () => false,
): { lines: TypedLine[]; changed: TypedLine[] } {
  const rows = rewrite(lines.map(({ text }) => text).join("\n")).split("\n");
  const result = lines.map((line, at) => rows[at] === line.text || isExempt(line) ? line : { ...line, text: rows[at] });
  return { lines: result, changed: result.filter((line, at) => line !== lines[at]) };
}
