// The remote that each record was left for. A sync sends the whole store, so without this a record meant for a private
// remote would follow the next one to a public remote. The file is in the git common directory, which worktrees share.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../../core/failure.ts";
import type { Address } from "../../core/lineage/addresses.ts";
import { readText, replaceFile } from "../files.ts";
import type { Repository } from "../git/repository.ts";
import { withCloneLock } from "../lock.ts";

const pathIn = ({ ownDirectory }: Repository): string => join(ownDirectory, "addresses");

export function readAddresses(repository: Repository): Map<string, Address> {
  const rows = readText(pathIn(repository))?.trimEnd().split("\n") ?? [];
  return new Map(rows.map((row) => {
    const [, id, state, remote] = /^([0-9a-f]{32}) (waiting|delivered) ([^\0]+)$/.exec(row) ?? [];
    if (id) return [id, { remote, isDelivered: state === "delivered" }];
    const cause = `${pathIn(repository)} is damaged, so it is not known which remote each record was left for.`;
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
    if (rows.length > 0) replaceFile(pathIn(repository), rows.join(""), 0o644);
    else rmSync(pathIn(repository), { force: true });
  });
}
