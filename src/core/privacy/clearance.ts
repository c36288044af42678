// Where a record that is not encrypted may go. It goes nowhere that it has no clearance for, so a remote that this
// clone has never met, or one whose URL has changed, gets nothing by accident.
import type { CloneGround } from "./decide.ts";

/**
 * `seen`: the remote has held it. `left`: it was published for that remote. `public`: a person said that it may go
 * there although the clone is private. `dropped`: a person said that it need not go.
 */
export const CLEARANCE_KINDS = ["seen", "left", "public", "dropped"] as const;

export interface Clearance {
  kind: typeof CLEARANCE_KINDS[number];
  /** A digest of the remote's URL. Absent when the record was published for no remote in particular. */
  url?: string;
}

/** `automatic` is a sync that nobody asked for. `named` is one for which a person named the remote. */
export type Sender = "automatic" | "command" | "named";

export interface Sending {
  sender: Sender;
  url: string;
  isOwnRemote: boolean;
  /** Why the clone is private, if it is. */
  privacy?: CloneGround;
}

const has = (clearances: Clearance[], ...kinds: Clearance["kind"][]): boolean =>
  clearances.some(({ kind }) => kinds.includes(kind));

/** Whether this clone published the record, and no remote has had it. */
export const isUnsent = (all: Clearance[]): boolean => has(all, "left", "public") && !has(all, "seen");

export const isDropped = (all: Clearance[]): boolean => all.at(-1)?.kind === "dropped";

/** The clearances that hold at this remote. A record that was published for no particular one may go to the first. */
function clearancesAt(all: Clearance[], { url, isOwnRemote, sender }: Sending): Clearance[] {
  const isOpen = (isOwnRemote || sender === "named") && all.every((one) => one.url === undefined);
  return isOpen ? all : all.filter((one) => one.url === url);
}

const isBarred = ({ sender, privacy }: Sending): boolean => sender === "automatic" || privacy === "required";

export function mayGoInClear(all: Clearance[], sending: Sending): boolean {
  if (isBarred(sending) || isDropped(all)) return false;
  const there = clearancesAt(all, sending);
  if (has(there, "seen", "public")) return true;
  if (sending.privacy && isUnsent(all)) return false;
  return sending.sender === "named" || has(there, "left");
}

/** Whether carried code that has not been sent may go in clear. Its record may have gone already. */
export const mayCodeGoInClear = (all: Clearance[], sending: Sending): boolean =>
  !isBarred(sending) && (!sending.privacy || has(clearancesAt(all, sending), "public"));

const USUAL_PORT = /:(22|80|443|9418)$/;

/**
 * The same for every way to write one repository's address: over SSH or HTTPS, with a password or without, and with or
 * without `.git`. `resolve` makes a folder's path absolute.
 */
export function plainAddress(url: string, resolve: (path: string) => string): string {
  const bare = (path: string): string => path.replace(/\/*(\.git)?\/*$/, "");
  const [, scheme, user, host, path] = /^([a-z][\w+]*):\/\/(?:(.*)@)?([^/]*)([^?]*)/is.exec(url)
    ?? /^()(?:([^/:]*)@)?([^/:]{2,}):(.*)/s.exec(url) ?? [];
  if (path === undefined || scheme === "file") return bare(resolve(path ?? url));
  // Over SSH a path that is not absolute starts in the home of whoever logs in.
  const home = scheme === "" && user && user !== "git" && !path.startsWith("/") ? `~${user}/` : "";
  return `${host.toLowerCase().replace(USUAL_PORT, "")}/${home}${bare(path.replace(/^\/+/, ""))}`;
}
