import * as v from "valibot";
import { MESH_FILE, SHARED_FILE } from "../../core/settings/defaults.ts";
import { count, lines } from "../../core/text.ts";
import { amend } from "../../host/settings/amendments.ts";
import { editSettings } from "../../host/settings/editing.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { openClone } from "../continuity/clone.ts";
import { defineOperation } from "../operation.ts";
import { Edited, mergeAdvice, PublicKey, refreshOffers } from "./change.ts";
import { unlist } from "./remove.ts";

export default defineOperation({
  command: "continuity trust retire",
  summary: "Stop trusting a key for good, and pin the records that it has signed so far",
  details: "Pinned records still verify and are never resumed. Any later one fails verify. Sync first.",
  example: "majordomus continuity trust retire \"$KEY\"",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ key: PublicKey }),
  positional: ["key"],
  output: v.object({ public_key: v.string(), pinned: v.array(v.string()), files: v.array(v.object(Edited)) }),
  async run({ key }, env) {
    const [checkout, { store }] = await Promise.all([env.checkout(), openClone(env)]);
    const { records } = await store.at(STORE_REF);
    const pinned = [...records.values()].filter((record) => record.key === key).map(({ id }) => id);
    const changed = await editSettings(checkout, SHARED_FILE, (edit) => {
      edit.changeList(["retired", key], 32, (ids) => [...ids, ...pinned]);
    });
    await amend(checkout.git, "retired", key);
    const mesh = await unlist(env, key);
    await refreshOffers(env);
    return {
      public_key: key,
      pinned,
      files: [{ file: SHARED_FILE, changed }, { file: MESH_FILE, changed: mesh.changed }],
    };
  },
  text: ({ public_key, pinned, files }) =>
    lines(`Retired ${public_key}, with ${count(pinned.length, "record")} pinned.`, mergeAdvice(...files)),
});
