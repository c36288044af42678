// Follows a branch through `git branch -m`, which git records only in its reflogs.

export interface Rename {
  from: string;
  to: string;
  /** In seconds since 1970, as git has it. */
  at: number;
  /** When only the work from this time on goes with it. */
  since?: number;
}

const RENAMED = / (\d+) [+-]\d{4}\t[Bb]ranch: renamed refs\/heads\/(\S+) to refs\/heads\/(\S+)$/gm;

/** The renames in some reflogs, oldest first and once each. */
export function renamesIn(reflogs: string[]): Rename[] {
  const rows = reflogs.filter((log) => log.includes("ranch: renamed ")).flatMap((log) => [...log.matchAll(RENAMED)]);
  const found = new Map(rows.map(([row, at, from, to]) => [row, { from, to, at: Number(at) }]));
  return [...found.values()].filter(({ from, to }) => from !== to).sort((a, b) => a.at - b.at);
}

/** The renames that led to `branch`, newest first. */
export function renamesTo(branch: string, renames: Rename[]): Rename[] {
  const chain: Rename[] = [];
  for (const rename of renames.toReversed()) if (rename.to === (chain.at(-1)?.from ?? branch)) chain.push(rename);
  return chain;
}

/** Whether something that was done at `time` came before the rename. A time that cannot be read counts as earlier. */
export function precedes(time: string | undefined, { at, since = -Infinity }: Rename): boolean {
  const seconds = Date.parse(time ?? "") / 1000;
  return !(seconds > at || seconds < since);
}

/** Today's name of the branch that was called `name` at `time`. */
export function nameToday(name: string, time: string | undefined, renames: Rename[]): string {
  return renames.reduce((then, rename) => rename.from === then && precedes(time, rename) ? rename.to : then, name);
}
