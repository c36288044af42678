import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { MESH_FILE } from "../../core/settings/defaults.ts";
import { parseMesh } from "../../core/settings/parse.ts";
import { lines } from "../../core/text.ts";
import type { Environment } from "../../host/environment.ts";
import { amend, amendments, dropAmendment } from "../../host/settings/amendments.ts";
import { editSettings } from "../../host/settings/editing.ts";
import { readDeclarations, workingFile } from "../../host/settings/files.ts";
import { defineOperation } from "../operation.ts";
import { Edited, mergeAdvice, PublicKey, refreshOffers } from "./change.ts";

/** Takes a key off the list wherever this clone has it. Gives whether it was anywhere, and whether the file changed. */
export async function unlist(env: Environment, key: string): Promise<{ found: boolean; changed: boolean }> {
  const checkout = await env.checkout();
  const { mesh, authority } = await readDeclarations(checkout);
  const working = workingFile(checkout.top, MESH_FILE);
  const isListed = [mesh, working && parseMesh(working)].some((list) => list?.allow.includes(key));
  if (!isListed && !amendments(await env.config(), "trusted").has(key)) return { found: false, changed: false };
  for (const kind of ["trusted", "mine"] as const) await dropAmendment(checkout.git, kind, key);
  await amend(checkout.git, "distrusted", key, authority?.commit);
  const changed = isListed && await editSettings(checkout, MESH_FILE, (edit) => {
    edit.changeList(["trust", "allow"], 64, (keys) => keys.filter((listed) => listed !== key));
  });
  return { found: true, changed };
}

export default defineOperation({
  command: "continuity trust remove",
  summary: "Take a key off the trust list",
  details: "Its records then fail verify as untrusted. For a device that is lost or gone, use trust retire instead.",
  example: "majordomus continuity trust remove \"$KEY\"",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ key: PublicKey }),
  positional: ["key"],
  output: v.object({ public_key: v.string(), ...Edited }),
  async run({ key }, env) {
    if ((await readDeclarations(await env.checkout())).mesh?.trustsEveryKey) {
      const message =
        "The policy is tofu, which trusts keys whether listed or not. Run majordomus continuity trust retire.";
      throw new Failure("declined", "policy_tofu", message);
    }
    const { found, changed } = await unlist(env, key);
    if (!found) {
      throw new Failure(
        "missing",
        "key_unknown",
        "The trust list lacks that key. Run majordomus continuity trust list.",
      );
    }
    await refreshOffers(env);
    return { public_key: key, file: MESH_FILE, changed };
  },
  text: (removed) => lines(`Removed ${removed.public_key}.`, mergeAdvice(removed)),
});
