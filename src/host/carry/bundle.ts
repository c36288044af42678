// Packs and opens the git bundles that carried code consists of, so that git alone can open it too. One is thin, and
// holds a state and its unpushed commits. Any others are parts, which hold only blobs.
import { Buffer } from "node:buffer";
import type { Version } from "../../core/carry/parts.ts";
import { type Git, gitFailure, NO_MAINTENANCE } from "../git/git.ts";
import { Unreachable } from "../git/network.ts";
import type { Repository } from "../git/repository.ts";

const TIP = "refs/heads/carried";
const opening = (objectFormat: string): string => `# v3 git bundle\n@object-format=${objectFormat}\n`;
const isObjectId = (id: string): boolean => /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(id);

const PACK = ["pack-objects", "-q", "--stdout", "--delta-base-offset"];

const bundleOf = (objectFormat: string, rows: string[], pack: Uint8Array): Uint8Array =>
  Buffer.concat([Buffer.from(`${opening(objectFormat)}${rows.join("\n")}\n\n`), pack]);

function readBundle(objectFormat: string, bundle: Uint8Array): { rows: string[]; pack: Uint8Array } | undefined {
  const bytes = Buffer.from(bundle.buffer, bundle.byteOffset, bundle.length);
  const end = bytes.indexOf("\n\n");
  const header = bytes.toString("latin1", 0, Math.max(end, 0));
  if (!header.startsWith(opening(objectFormat))) return undefined;
  return { rows: header.split("\n").slice(2), pack: bytes.subarray(end + 2) };
}

/** `bases` are the commits that the other side must get from the remote's branches, and `inParts` are blobs. */
export async function packState(
  { git, objectFormat }: Repository,
  state: string,
  bases: string[],
  inParts: string[] = [],
): Promise<Uint8Array> {
  const input = [state, ...[...bases, ...inParts].map((id) => `^${id}`), ""].join("\n");
  // A sparse walk is quicker, but may pack an object that screening never saw.
  const pack = await git.bytes([...PACK, "--thin", "--no-sparse", "--no-use-bitmap-index"], { input });
  return bundleOf(objectFormat, [...bases.map((base) => `-${base}`), `${state} ${TIP}`], pack);
}

const FILES = "refs/files/";

const escaped = (path: string): string =>
  path.replace(/[^\w/-]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, "0")}`);

const unescaped = (name: string): string =>
  name.replace(/%([0-9a-f]{2})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

/** Its refs list each blob with its path, so a clone that has them all need not open the pack. */
export async function packPart({ git, objectFormat }: Repository, versions: Version[]): Promise<Uint8Array> {
  const rows = versions.map(({ oid, path }, at) => `${oid} ${FILES}${at}/${escaped(path)}`);
  return bundleOf(objectFormat, rows, await git.bytes(PACK, { input: `${rows.join("\n")}\n` }));
}

/**
 * Online, because a partial clone may have to fetch what the pack is a change to. Throws when the pack is not to blame.
 */
async function accepts(git: Git, args: string[], input?: Uint8Array): Promise<boolean> {
  const { status, stderr } = await git.attempt([...NO_MAINTENANCE, ...args], { input, online: true });
  if (status === 0) return true;
  if (/No space left|write error|unable to create/i.test(stderr)) throw gitFailure(args, stderr);
  if (stderr.includes("from promisor remote")) {
    throw new Unreachable("This clone is partial, and its remote did not give the files that the code builds on.");
  }
  return false;
}

/** Git's own line between objects that it keeps loose and in a pack. */
const MOST_LOOSE = 100;

/** Adds the blobs that the clone lacks, and gives all that the part holds. Undefined when it is malformed. */
export async function openPart({ git, objectFormat }: Repository, part: Uint8Array): Promise<Version[] | undefined> {
  const bundle = readBundle(objectFormat, part);
  const listed = bundle?.rows.map((row) => /^(\w+) refs\/files\/\d+\/(\S*)$/.exec(row) ?? []) ?? [];
  if (!bundle || !listed.every(([, oid = ""]) => isObjectId(oid))) return undefined;
  const describeAll = () => Promise.all(listed.map(([, oid]) => git.objects.describe(oid!)));
  const lacking = (await describeAll()).filter((found) => !found).length;
  // Unpacking skips what is here already, where a pack that is kept would be a second copy of it.
  const adding = lacking < Math.min(listed.length, MOST_LOOSE)
    ? ["unpack-objects", "-q", "--strict"]
    : ["index-pack", "--stdin", "--fsck-objects"];
  if (lacking > 0 && !await accepts(git, adding, bundle.pack)) return undefined;
  const found = await describeAll();
  if (!found.every((object) => object?.type === "blob")) return undefined;
  return found.map((blob, at) => ({ oid: blob!.oid, path: unescaped(listed[at][2]!), bytes: blob!.size }));
}

/**
 * Adds the thin bundle's objects to the clone and gives its state, or the commits that have to be fetched first.
 * Undefined when it is malformed. The caller has checked the digest, and opened the parts.
 */
export async function openState(
  { git, objectFormat }: Repository,
  thin: Uint8Array,
): Promise<{ state: string } | { lacks: string[] } | undefined> {
  const bundle = readBundle(objectFormat, thin);
  if (!bundle) return undefined;
  const [state, tip] = bundle.rows.pop()!.split(" ");
  const bases = bundle.rows.map((row) => row.slice(1));
  if (tip !== TIP || ![state, ...bases].every(isObjectId)) return undefined;
  const found = await Promise.all(bases.map((base) => git.objects.describe(base)));
  const lacks = bases.filter((_, at) => found[at]?.type !== "commit");
  if (lacks.length > 0) return { lacks };
  // `index-pack --strict` makes both checks at once, but takes the files that a partial clone never downloaded for
  // lost.
  const isSound = await accepts(git, ["index-pack", "--stdin", "--fix-thin", "--fsck-objects"], bundle.pack)
    && await accepts(git, ["rev-list", "--objects", "--quiet", state, "--not", ...bases, "--"]);
  return isSound ? { state } : undefined;
}
