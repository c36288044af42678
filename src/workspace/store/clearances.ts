// Where each record may go. A sync sends the whole store, so without these two files a record meant for a private
// remote would follow the next one to a public remote. Every worktree shares them.
// - `clearances` has the remotes that each record in clear came from or was left for. After its first line, each holds
//   a kind of clearance, the digest of a URL or `-`, and the ids of records.
// - `addresses` has the name of the remote that each record was left for, and whether it has arrived there.
import { join } from "node:path";
import { Failure } from "../../core/failure.ts";
import type { Address } from "../../core/lineage/exchange.ts";
import { type Clearance, CLEARANCE_KINDS } from "../../core/privacy/clearance.ts";
import { readText, removeAll, replaceFile } from "../../host/files.ts";
import type { Repository } from "../../host/git/repository.ts";
import { withCloneLock } from "../../host/lock.ts";

const HEADING = "majordomus-clearances/v1";
const ROW = new RegExp(`^(${CLEARANCE_KINDS.join("|")}) ([0-9a-f]{32}|-) ([0-9a-f ]+)$`);

export interface Grant extends Clearance {
  records: string[];
}

/** By record, the oldest first. */
export type Clearances = Map<string, Clearance[]>;

const clearancesPath = ({ ownDirectory }: Repository): string => join(ownDirectory, "clearances");

/** Undefined when this clone has not saved any yet. */
export function readGrants(repository: Repository): Grant[] | undefined {
  const text = readText(clearancesPath(repository));
  if (text === undefined) return undefined;
  const [heading, ...rest] = text.trimEnd().split("\n");
  const rows = rest.map((row) => ROW.exec(row));
  if (heading !== HEADING || rows.includes(null)) {
    const cause = `${clearancesPath(repository)} is damaged, so it is not known where each record may go.`;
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
    replaceFile(clearancesPath(repository), `${[HEADING, ...rows].join("\n")}\n`);
  });
}

const addressesPath = ({ ownDirectory }: Repository): string => join(ownDirectory, "addresses");

export function readAddresses(repository: Repository): Map<string, Address> {
  const rows = readText(addressesPath(repository))?.trimEnd().split("\n") ?? [];
  return new Map(rows.map((row) => {
    const [, id, state, remote] = /^([0-9a-f]{32}) (waiting|delivered) ([^\0]+)$/.exec(row) ?? [];
    if (id) return [id, { remote, isDelivered: state === "delivered" }];
    const cause = `${addressesPath(repository)} is damaged, so it is not known which remote each record was left for.`;
    const remedy = "Restore it, or remove it to let every record go to the next remote that you sync with.";
    throw new Failure("internal", "state_damaged", `${cause} ${remedy}`);
  }));
}

export function changeAddresses(repository: Repository, change: (all: Map<string, Address>) => unknown): Promise<void> {
  return withCloneLock(repository, "write", () => {
    const all = readAddresses(repository);
    change(all);
    const rows = [...all].map(([id, { remote, isDelivered }]) =>
      `${id} ${isDelivered ? "delivered" : "waiting"} ${remote}\n`
    );
    if (rows.length > 0) replaceFile(addressesPath(repository), rows.join(""), 0o644);
    else removeAll(addressesPath(repository));
  });
}
