// The refs that a remote shows. `git ls-remote` gives them at the price of a connection. A fetch is shown them too, and
// tells them only in its packet trace.
import { Buffer } from "node:buffer";

export interface Listing {
  /** By full name, each ref's object. `HEAD` is among them. */
  refs: Map<string, string>;
  /** The branch that the remote's HEAD names. */
  head?: string;
}

/** From the output of `git ls-remote --symref`. */
export function printedListing(output: string): Listing {
  const rows = [...output.matchAll(/^([0-9a-f]{40,64})\t(.+)$/gm)];
  return {
    refs: new Map(rows.map(([, oid, ref]) => [ref, oid])),
    head: /^ref: refs\/heads\/([^\t]+)\tHEAD$/m.exec(output)?.[1],
  };
}

/**
 * Refspecs that make a fetch ask for the refs that start with each prefix, and bring none of them: git asks for what
 * stands before the star, and the negative refspec takes back whatever the pattern matches.
 */
export const askingFor = (prefixes: string[]): string[] =>
  prefixes.flatMap((prefix, at) => [`${prefix}*-:refs/majordomus/unused/${at}/*`, `^${prefix}*-`]);

/** The trace writes each byte past ASCII in octal, with or without its sign. No ref's name holds a backslash. */
function unescaped(name: string): string {
  const bytes = name.replace(/\\(?:37777777([67]\d\d)|([23]\d\d))/g, (_, signed, plain) => {
    return String.fromCharCode(parseInt(signed ?? plain, 8) & 255);
  });
  return Buffer.from(bytes, "latin1").toString();
}

/**
 * From a fetch's `GIT_TRACE_PACKET`, in any version of git's protocol. Undefined unless the list is there to its end,
 * as it is not when a remote helper does the talking.
 */
export function tracedListing(trace: string): Listing | undefined {
  const listing: Listing = { refs: new Map() };
  for (const [, packet] of trace.matchAll(/\bpacket: +fetch< (.*)/g)) {
    const [, oid, ref, more] = /^([0-9a-f]{40,64}) (.+?)((?: |\\0).*)?$/.exec(packet) ?? [];
    if (packet === "0000" && listing.refs.size > 0) return listing;
    if (!oid) continue;
    listing.refs.set(unescaped(ref), oid);
    const head = ref === "HEAD" && /symref(?:-target|=HEAD):refs\/heads\/(\S+)/.exec(more ?? "")?.[1];
    if (head) listing.head = unescaped(head);
  }
  return undefined;
}
