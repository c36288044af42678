// Tells one list of changed paths from another, where the list itself is too long to keep.
export const TRACKED_ENVELOPES = ".ai/repo/sessions";

/** Leaves out tracked envelopes. Closing an episode writes one, and that must not count as work in the next. */
export const workAmong = (paths: string[]): string[] =>
  paths.filter((path) => !path.startsWith(`${TRACKED_ENVELOPES}/`));

/** A short checksum of the paths. It is not a real hash, because loading one would slow a hook. */
export function markOf(changed: string[]): string {
  const text = workAmong(changed).join("\0");
  let mark = 0;
  for (let at = 0; at < text.length; at++) mark = Math.imul(mark, 31) + text.charCodeAt(at) >>> 0;
  return `${text.length}-${mark}`;
}
