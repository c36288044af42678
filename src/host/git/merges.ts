// Finds how commits that records name have reached the default branch. Only commit ids are given to git.
import { join } from "node:path";
import * as v from "valibot";
import type { HowMerged } from "../../core/lineage/offers.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { readText, replaceIfPossible } from "../files.ts";
import { changesAreIn } from "./ancestry.ts";
import { unknownObjects } from "./commits.ts";
import type { Git } from "./git.ts";
import type { Repository } from "./repository.ts";

/** Examining a commit costs several git processes, so a command does few, and caches the answers for the next. */
const MOST_EXAMINED = 8;
const RECENT_COMMITS = 2000;

type Asked = Pick<RecordSummary, "id" | "head" | "publishedAt">;

const Kept = v.pipe(v.string(), v.parseJson(), v.record(v.string(), v.string()));
const ANSWERS: Record<string, HowMerged> = {
  merged_later: { by: "merge", beforeRecord: false },
  merged_earlier: { by: "merge", beforeRecord: true },
  fast_forward: { by: "fast_forward" },
};

/** A key of `ANSWERS`, or else the tip at which the commit was found not to be merged. */
async function examine(git: Git, { head, publishedAt }: Asked, tip: string, isAncestor: boolean): Promise<string> {
  const published = Math.floor(Date.parse(publishedAt) / 1000) || 0;
  if (isAncestor) {
    const since = await git.text(["rev-list", "--first-parent", "--timestamp", "--parents", tip, `^${head}`, "--"]);
    const commits = since.split("\n").map((row) => row.split(" "));
    if (since === "" || commits.at(-1)![2] === head) return "fast_forward";
    const holding = new Set((await git.text(["rev-list", "--ancestry-path", tip, `^${head}`, "--"])).split("\n"));
    const [mergedAt] = commits.findLast(([, commit]) => holding.has(commit))!;
    return Number(mergedAt) < published ? "merged_earlier" : "merged_later";
  }
  if (!await changesAreIn(git, head!, tip)) return tip;
  const then = await git.text([
    "rev-list",
    "-1",
    "--first-parent",
    `--min-age=${Math.max(1, published - 1)}`,
    tip,
    "--",
  ]);
  return then && await changesAreIn(git, head!, then) ? "merged_earlier" : "merged_later";
}

async function examineAll(git: Git, asked: Asked[], tip: string): Promise<[string, string][]> {
  const unknown = await unknownObjects(git, asked.map(({ head }) => `${head}^{commit}`));
  const held = asked.filter(({ head }) => !unknown.has(`${head}^{commit}`));
  if (held.length === 0) return [];
  const input = [...held.map(({ head }) => head), `^${tip}`, ""].join("\n");
  const [apart, recent] = await Promise.all([
    git.text(["rev-list", "--stdin"], { input }),
    git.text(["rev-list", "--first-parent", `-${RECENT_COMMITS}`, tip, "--"]),
  ]).then((lists) => lists.map((list) => new Set(list.split("\n"))));
  const answers = held.filter(({ head }) => recent.has(head!)).map(({ id }): [string, string] => [id, "fast_forward"]);
  for (const record of held.filter(({ head }) => !recent.has(head!)).slice(0, MOST_EXAMINED)) {
    answers.push([record.id, await examine(git, record, tip, !apart.has(record.head!))]);
  }
  return answers;
}

/** By record id, how its commit was merged into `tip`. A commit that this clone lacks counts as not merged. */
export async function howMerged(
  repository: Repository,
  asked: Asked[],
  tip: string,
  keepsAnswers: boolean,
): Promise<Map<string, HowMerged>> {
  const path = join(repository.cacheDirectory, "merges");
  const saved = v.safeParse(Kept, readText(path));
  const known = new Map(Object.entries(saved.success ? saved.output : {}));
  // Those that were never examined come first, so that none is put off for ever.
  const open = asked.filter(({ id }) => known.get(id) !== tip && !Object.hasOwn(ANSWERS, known.get(id) ?? ""))
    .sort((a, b) => Number(known.has(a.id)) - Number(known.has(b.id)));
  const found = open.length > 0 ? await examineAll(repository.git, open, tip) : [];
  for (const [id, answer] of found) known.set(id, answer);
  if (keepsAnswers && found.length > 0) replaceIfPossible(path, JSON.stringify(Object.fromEntries(known)), 0o644);
  return new Map(
    asked.map((
      { id },
    ) => [id, Object.hasOwn(ANSWERS, known.get(id) ?? "") ? ANSWERS[known.get(id)!] : { by: "nothing" }]),
  );
}
