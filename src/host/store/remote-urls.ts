// Where each remote really is. A name can be given to another address at any time, so clearances go by these.
import { resolve } from "node:path";
import { plainAddress } from "../../core/privacy/clearance.ts";
import type { Repository } from "../git/repository.ts";
import { Remembered } from "../remembered.ts";
import { shortDigest } from "../secret-traces.ts";

/** Digests, since a URL may hold a password. They are equal unless the remote has push URLs of its own. */
export interface RemoteUrls {
  fetch: string;
  push: string;
}

const LISTED = new Remembered<string>();

/** Git lists the URLs as it will use them, after the user's rewrites. */
export async function urlsOf({ git }: Repository, remote: string): Promise<RemoteUrls> {
  const listed = await LISTED.get(git, "", () => git.text(["remote", "--verbose"]));
  const rows = [...listed.matchAll(/^([^\t\n]+)\t(.*) \((fetch|push)\)(?: \[.*\])?$/gm)];
  const digestOf = (use: string): string => {
    const addresses = rows.filter((row) => row[1] === remote && row[3] === use)
      .map((row) => plainAddress(row[2], (path) => resolve(git.directory, path)));
    return shortDigest([...new Set(addresses)].sort().join("\n"), 32);
  };
  return { fetch: digestOf("fetch"), push: digestOf("push") };
}
