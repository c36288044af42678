// Looks for secrets in all that a payload would hold: each version of each file, their names, and commit messages.
import type { Buffer } from "node:buffer";
import { type SecretInCode, shownPath } from "../../core/carry/limits.ts";
import { holdsSettings, SETTINGS_SHAPES, SOURCE_SHAPES } from "../../core/screening/source.ts";
import type { Git } from "../git/git.ts";
import { screenEach, type Surroundings } from "../screening.ts";
import type { Outgoing } from "./outgoing.ts";

/** A binary file is read for its runs of text, a line each. */
function textOf(content: Buffer): string {
  if (content[0] === 0xff && content[1] === 0xfe) return content.toString("utf16le", 2);
  if (!content.subarray(0, 8000).includes(0)) return content.toString();
  return content.toString("latin1").match(/[ -~]{12,4096}/g)?.join("\n") ?? "";
}

/** Those of the names, or other single lines, that hold a secret. */
export async function secretNames(names: string[], around: Surroundings): Promise<Set<string>> {
  const hits = names.length > 0 ? await screenEach(names.map(shownPath), around, SOURCE_SHAPES) : [];
  return new Set(names.filter((_, at) => hits[at].length > 0));
}

export interface Screened {
  secrets: (SecretInCode & { oid?: string })[];
  /** The paths that have an LFS pointer in a commit, with that commit. */
  pointers: { path: string; commit: string }[];
}

export async function screenOutgoing(git: Git, outgoing: Outgoing, around: Surroundings): Promise<Screened> {
  const { versions, commits, bases, paths } = outgoing;
  const objects = await git.objects.contentsOf([...versions.map(({ oid }) => oid), ...commits]);
  const files = versions.map((version, at) => ({ ...version, text: textOf(objects[at]!) }));
  const messages = objects.slice(versions.length).map((commit) =>
    commit!.toString("utf8", commit!.indexOf("\n\n") + 2)
  );
  const [settings, sources] = [true, false].map((wanted) => files.filter(({ path }) => holdsSettings(path) === wanted));
  const texts = [...sources.map(({ text }) => text), ...messages, ...paths.map(shownPath)];
  const hits = await screenEach(texts, around, SOURCE_SHAPES);
  const [inNames] = hits.splice(sources.length + messages.length).flat();
  // The secret is in a file's name, so nothing is reported that names a file.
  if (inNames) return { secrets: [{ what: inNames.what }], pointers: [] };
  const inMessages = hits.splice(sources.length).flatMap((found, at) =>
    found.map((hit) => ({ ...hit, commit: commits[at] }))
  );
  if (settings.length > 0) hits.push(...await screenEach(settings.map(({ text }) => text), around, SETTINGS_SHAPES));

  // A line that the pushed version of a file already has is on the remote anyway, so it is not reported.
  const suspects = [...sources, ...settings].map((file, at) => ({ ...file, hits: hits[at] })).filter(({ hits }) =>
    hits.length > 0
  );
  const earlier = await git.objects.contentsOf(
    suspects.flatMap(({ path }) => bases.map((base) => `${base}:${path}`)),
  );
  const inFiles = suspects.flatMap(({ oid, path, commit, text, hits }, at) => {
    const pushed = earlier.slice(at * bases.length, (at + 1) * bases.length).flatMap((old) =>
      old ? textOf(old).split(/\r?\n/) : []
    );
    const [known, rows] = [new Set(pushed), text.split(/\r?\n/)];
    // The first line of one private key is like that of any other.
    const isOld = (line: number, what: string): boolean =>
      rows.slice(line - 1, line + (/private ?key/i.test(what) ? 5 : 0)).every((row) => known.has(row));
    return hits.filter(({ line, what }) => !isOld(line, what)).map(({ line, what }) => ({
      oid,
      path: shownPath(path),
      commit,
      line,
      what,
    }));
  });
  const pointers = files.filter(({ text }) => text.startsWith("version https://git-lfs.github.com/spec/"));
  return { secrets: [...inFiles, ...inMessages], pointers };
}
