// The paths of carried code. They are held as latin1, a character a byte, so that any file name survives.

/** The folders above a path, the top one first. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

export const isWithin = (path: string, folder: string): boolean => path === folder || path.startsWith(`${folder}/`);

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
