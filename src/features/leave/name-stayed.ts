// Puts into a private record what could not go with it, so that the other machine can name that too.
import { MOST_STAYED, type Stayed } from "../../core/codec/private-members.ts";
import { clip } from "../../core/text.ts";
import { screenPaths } from "../../host/screening.ts";
import { surroundingsOf } from "../../workspace/workspace.ts";
import type { PreparedCode } from "../carry/publish.ts";
import type { StayedCode } from "../carry/results.ts";
import type { Gathered } from "./gather-record.ts";

/** The other reasons are a person's own choice, or hold for every carry. */
const UNFORESEEN: Partial<Record<StayedCode["why"], Pick<Stayed, "what" | "why">>> = {
  secret: { what: "file", why: "secret" },
  too_large: { what: "file", why: "too_large" },
  unreadable: { what: "file", why: "unreadable" },
  commits_secret: { what: "commits", why: "secret" },
  commits_too_large: { what: "commits", why: "too_large" },
};

/** One place is kept for words, and one for the files that are only counted. */
const MOST_NAMED = MOST_STAYED - 2;

export async function codeThatStayed(
  { workspace, intent, here }: Gathered,
  { result }: PreparedCode,
): Promise<Stayed[]> {
  if (intent.isCodeRefused) return here?.edits || here?.unpushed ? [{ what: "code", why: "refused" }] : [];
  const all = result?.stayed.filter(({ why }) => why in UNFORESEEN) ?? [];
  if (all.length === 0) return [];
  const [first, rest] = [all.slice(0, MOST_NAMED), all.slice(MOST_NAMED)];
  const fit = await screenPaths(first.flatMap(({ path }) => path ?? []), surroundingsOf(workspace));
  const named = first.map(({ why, path = "", files }): Stayed => {
    const kind = UNFORESEEN[why]!;
    if (kind.what !== "file") return kind;
    return fit.includes(path) ? { ...kind, path: clip(path, 120), files } : { ...kind, files: files ?? 1 };
  });
  const files = rest.reduce((sum, { files = 1 }) => sum + files, 0);
  return files > 0 ? [...named, { ...UNFORESEEN[rest[0].why]!, files }] : named;
}

export function withStayed(gathered: Gathered, stayed: Stayed[]): Gathered {
  const { facts, facts: { privacy } } = gathered;
  if (!privacy || stayed.length === 0) return gathered;
  return { ...gathered, facts: { ...facts, privacy: { ...privacy, members: { ...privacy.members, stayed } } } };
}
