// The remotes that each record in clear came from or was left for. Every worktree shares the file. After its first line,
// each holds a kind of clearance, the digest of a URL or `-`, and the ids of records.
import { join } from "node:path";
import { Failure } from "../../core/failure.ts";
import { type Clearance, CLEARANCE_KINDS } from "../../core/privacy/clearance.ts";
import { readText, replaceFile } from "../files.ts";
import type { Repository } from "../git/repository.ts";
import { withCloneLock } from "../lock.ts";

const HEADING = "majordomus-clearances/v1";
const ROW = new RegExp(`^(${CLEARANCE_KINDS.join("|")}) ([0-9a-f]{32}|-) ([0-9a-f ]+)$`);

export interface Grant extends Clearance {
  records: string[];
}

/** By record, the oldest first. */
export type Clearances = Map<string, Clearance[]>;

const pathIn = ({ ownDirectory }: Repository): string => join(ownDirectory, "clearances");

/** Undefined when this clone has not saved any yet. */
export function readGrants(repository: Repository): Grant[] | undefined {
  const text = readText(pathIn(repository));
  if (text === undefined) return undefined;
  const [heading, ...rest] = text.trimEnd().split("\n");
  const rows = rest.map((row) => ROW.exec(row));
  if (heading !== HEADING || rows.includes(null)) {
    const cause = `${pathIn(repository)} is damaged, so it is not known where each record may go.`;
    const remedy = "Restore it, or remove it to let this device's unsent records go to this clone's own remote.";
    throw new Failure("internal", "state_damaged", `${cause} ${remedy}`);
  }
  return rows.map((row) => ({
    kind: row![1] as Grant["kind"],
    url: row![2] === "-" ? undefined : row![2],
    records: row![3].split(" "),
  }));
}

export function byRecord(grants: Grant[]): Clearances {
  const all: Clearances = new Map();
  for (const { records, ...clearance } of grants) {
    for (const id of records) all.get(id)?.push(clearance) ?? all.set(id, [clearance]);
  }
  return all;
}

export function addGrants(repository: Repository, added: Grant[]): Promise<void> {
  return withCloneLock(repository, "write", () => {
    const rows = [...readGrants(repository) ?? [], ...added].filter(({ records }) => records.length > 0)
      .map(({ kind, url = "-", records }) => `${kind} ${url} ${records.join(" ")}`);
    replaceFile(pathIn(repository), `${[HEADING, ...rows].join("\n")}\n`);
  });
}
