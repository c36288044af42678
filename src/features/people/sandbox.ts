// Makes a device for a cloud session or a container. It has one secret value and no files, and counts in one repository.
import * as v from "valibot";
import { fromHex, toHex } from "../../core/crypto/hex.ts";
import { publicKeyOf } from "../../core/crypto/signatures.ts";
import { introduction } from "../../core/people/decide.ts";
import { shortKey } from "../../core/people/handed.ts";
import { NAME_CHARACTERS } from "../../core/people/statements.ts";
import { sandboxKey } from "../../core/sandbox-key.ts";
import { lines, type Paint } from "../../core/text.ts";
import { randomHex } from "../../host/files.ts";
import { openStoreToSign, refreshTrust } from "../../workspace/store/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { hasFailed, Synced, syncRows } from "../sync/results.ts";
import { synchronise } from "../sync/sync.ts";
import { nameOf } from "./device.ts";
import { declare, keyThatPairs, Pair, pairView } from "./pairs.ts";

export const SandboxMade = v.object({
  paired: Pair,
  /** The value for `MAJORDOMUS_DEVICE_KEY`. It is a secret, and is kept nowhere. */
  device_key: v.string(),
  sync: Synced,
});
export type SandboxMade = v.InferOutput<typeof SandboxMade>;

/** It syncs, since a sandbox learns from the remote who this person's devices are, and gets their work there. */
export async function makeSandbox(opened: Workspace, { name }: { name: string }): Promise<SandboxMade> {
  const own = await keyThatPairs(opened);
  const { identity: repository } = await openStoreToSign(opened);
  const seed = randomHex(64);
  const key = toHex(await publicKeyOf(fromHex(seed)));
  await declare(opened, own, (roster) => [
    introduction(roster, own.publicKey, {
      kind: "sandbox",
      key,
      name,
      label: own.device.label.slice(0, NAME_CHARACTERS),
      repository,
    }, randomHex(32)),
  ]);
  return {
    paired: { ...await pairView({ key, name }), sandbox: true },
    device_key: await sandboxKey({ seed, repository, maker: own.publicKey, label: name }),
    sync: await synchronise(await refreshTrust(opened), { tellsNews: true }),
  };
}

export function describeSandbox({ paired, device_key, sync }: SandboxMade, paint: Paint): string {
  return lines(
    syncRows(sync, paint),
    hasFailed(sync) && "Run majordomus sync before you use the sandbox.",
    `Made the sandbox ${nameOf(paired)}. It reads and goes on with your private work, in this repository only.`,
    "Store this value among its secrets, as MAJORDOMUS_DEVICE_KEY. It is not shown again:",
    `  ${device_key}`,
    `To end it: majordomus pair --remove ${shortKey(paired.public_key)}`,
  );
}
