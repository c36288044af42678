// The payload: one run of bytes that holds a state and its unpushed commits. It is a thin git bundle, so git alone can
// open it. A remote holds it as the one file of a commit, since hosts and hooks expect a ref to name a commit.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { MOST_PAYLOAD_BYTES } from "../../core/carry/limits.ts";
import { type Git, gitFailure } from "../git/git.ts";
import { Unreachable } from "../git/network.ts";
import type { Repository } from "../git/repository.ts";
import { importedData, writeAnonymousCommits } from "../git/writer.ts";

export const digestOf = (payload: Uint8Array): string => createHash("sha256").update(payload).digest("hex");

const TIP = "refs/heads/carried";
const opening = (objectFormat: string): string => `# v3 git bundle\n@object-format=${objectFormat}\n`;

/** `bases` are the commits that the other side must get from the remote's branches. */
export async function packPayload(
  { git, objectFormat }: Repository,
  state: string,
  bases: string[],
): Promise<Uint8Array> {
  const input = [state, ...bases.map((base) => `^${base}`), ""].join("\n");
  // A sparse walk is quicker, but may pack an object that screening never saw.
  const flags = ["-q", "--stdout", "--thin", "--delta-base-offset", "--no-sparse", "--no-use-bitmap-index"];
  const pack = await git.bytes(["pack-objects", ...flags], { input });
  const header = `${opening(objectFormat)}${bases.map((base) => `-${base}\n`).join("")}${state} ${TIP}\n\n`;
  return Buffer.concat([Buffer.from(header), pack]);
}

/**
 * Online, because a partial clone may have to fetch what the pack is a change to. Throws when the pack is not to blame.
 */
async function accepts(git: Git, args: string[], input?: Uint8Array): Promise<boolean> {
  const { status, stderr } = await git.attempt(args, { input, online: true });
  if (status === 0) return true;
  if (/No space left|write error|unable to create/i.test(stderr)) throw gitFailure(args, stderr);
  if (stderr.includes("from promisor remote")) {
    throw new Unreachable("This clone is partial, and its remote did not give the files that the code builds on.");
  }
  return false;
}

/**
 * Adds a payload's objects to the clone and gives its state, or the commits that have to be fetched first. Undefined
 * when it is malformed. The caller has checked its digest.
 */
export async function openPayload(
  { git, objectFormat }: Repository,
  payload: Uint8Array,
): Promise<{ state: string } | { lacks: string[] } | undefined> {
  const bytes = Buffer.from(payload.buffer, payload.byteOffset, payload.length);
  const end = bytes.indexOf("\n\n");
  const header = bytes.toString("latin1", 0, Math.max(end, 0));
  if (!header.startsWith(opening(objectFormat))) return undefined;
  const rows = header.split("\n").slice(2);
  const [state, tip] = rows.pop()!.split(" ");
  const bases = rows.map((row) => row.slice(1));
  if (tip !== TIP || ![state, ...bases].every((id) => /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(id))) return undefined;
  const found = await Promise.all(bases.map((base) => git.objects.describe(base)));
  const lacks = bases.filter((_, at) => found[at]?.type !== "commit");
  if (lacks.length > 0) return { lacks };
  const pack = bytes.subarray(end + 2);
  // `index-pack --strict` makes both checks at once, but takes the files that a partial clone never downloaded for
  // lost.
  const isSound = await accepts(git, ["index-pack", "--stdin", "--fix-thin", "--fsck-objects"], pack)
    && await accepts(git, ["rev-list", "--objects", "--quiet", state, "--not", ...bases, "--"]);
  return isSound ? { state } : undefined;
}

const PAYLOAD_FILE = "payload";

export async function commitPayload(git: Git, payload: Uint8Array): Promise<string> {
  const changes = [`M 100644 inline ${PAYLOAD_FILE}\n`, importedData(payload)];
  // A payload does not compress again.
  const settings = ["-c", "core.compression=0"];
  const [commit] = await writeAnonymousCommits(git, [{ message: "Carried code\n", parents: [], changes }], settings);
  return commit;
}

/** Undefined when the commit holds no payload, or one that is too large to be one. */
export async function committedPayload(git: Git, commit: string): Promise<Uint8Array | undefined> {
  const file = await git.objects.read(`${commit}:${PAYLOAD_FILE}`, MOST_PAYLOAD_BYTES);
  return file?.type === "blob" ? file.content : undefined;
}
