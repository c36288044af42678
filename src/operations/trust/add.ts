import * as v from "valibot";
import { toHex } from "../../core/crypto/hex.ts";
import { Failure } from "../../core/failure.ts";
import { MESH_FILE } from "../../core/settings/defaults.ts";
import { clip, lines, oneLine } from "../../core/text.ts";
import { ensureDeviceKey, findDeviceKey } from "../../host/device.ts";
import type { Environment } from "../../host/environment.ts";
import { amend, amendedTrust, dropAmendment } from "../../host/settings/amendments.ts";
import { editSettings } from "../../host/settings/editing.ts";
import { readDeclarations } from "../../host/settings/files.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { openClone } from "../continuity/clone.ts";
import { oneRecordNamed } from "../continuity/naming.ts";
import { defineOperation, flag, option } from "../operation.ts";
import { Edited, mergeAdvice, PublicKey, refreshOffers } from "./change.ts";

async function signerMeant(env: Environment, key?: string, record?: string): Promise<{ key: string; label?: string }> {
  if (key !== undefined && record !== undefined) throw new Failure("usage", "usage", "Give KEY or --record, not both.");
  if (record !== undefined) return oneRecordNamed(await (await openClone(env)).store.at(STORE_REF), record);
  if (key === undefined) {
    const { publicKey, device } = await ensureDeviceKey(env.variables, env.now());
    return { key: publicKey, label: device.label };
  }
  const own = await findDeviceKey(env.variables);
  if (!own || toHex(own.seed) !== key) return { key };
  const message =
    "That is this device's secret key, which must stay here. Run majordomus continuity trust add with no key.";
  throw new Failure("declined", "secret_key_given", message);
}

export default defineOperation({
  command: "continuity trust add",
  summary: "Put a key on the trust list: this device's, the one given, or a record's signer's",
  details: "The first key creates the list. From then on, records from any other key are refused.",
  example: "majordomus continuity trust add --record 3fa9c1 --mine",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    key: v.optional(PublicKey),
    record: option("ID", "Trust the key that signed this record"),
    mine: flag("It is another device of yours, so its offers come first"),
  }),
  positional: ["key"],
  output: v.object({ public_key: v.string(), label: v.optional(v.string()), ...Edited }),
  async run(input, env) {
    const checkout = await env.checkout();
    const { git } = checkout;
    const declarations = await readDeclarations(checkout);
    const { key, label } = await signerMeant(env, input.key, input.record);
    if ((await amendedTrust(git, await env.config(), declarations)).retired.has(key)) {
      throw new Failure("declined", "key_retired", "That key is retired for good. Enrol a new key from that device.");
    }
    const changed = await editSettings(checkout, MESH_FILE, (edit) => {
      edit.changeList(["trust", "allow"], 64, (keys) => [...keys, key]);
    });
    await dropAmendment(git, "distrusted", key);
    await amend(git, "trusted", key, declarations.authority?.commit);
    if (input.mine) await amend(git, "mine", key);
    await refreshOffers(env);
    return { public_key: key, label, file: MESH_FILE, changed };
  },
  text: (added) =>
    lines(
      `Trusted ${added.public_key}${added.label ? ` (${clip(oneLine(added.label), 40)})` : ""}.`,
      mergeAdvice(added),
    ),
});
