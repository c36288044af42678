import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { SHARED_FILE } from "../../core/settings/defaults.ts";
import { lines } from "../../core/text.ts";
import { amend } from "../../host/settings/amendments.ts";
import { editSettings } from "../../host/settings/editing.ts";
import { STORE_REF, trackingRef } from "../../host/store/refs.ts";
import { type Clone, openClone } from "../continuity/clone.ts";
import { RecordName, recordsNamed } from "../continuity/naming.ts";
import { defineOperation } from "../operation.ts";
import { Edited, mergeAdvice, refreshOffers } from "./change.ts";

/** A refused file is only ever in a remote's store, so those are searched too. A whole id needs no finding. */
async function withdrawal({ env, store, withdrawn }: Clone, typed: string): Promise<[id: string, parent?: string]> {
  const name = typed.trim().toLowerCase();
  const found = new Map([...withdrawn].filter(([id]) => name !== "" && id.startsWith(name)));
  for (const ref of [...(await env.config()).remotes().map(trackingRef), STORE_REF]) {
    const { admitted, refused } = recordsNamed(await store.at(ref), name);
    const ids = refused.flatMap(({ path }) => /^records\/([0-9a-f]{32})\.json$/.exec(path!)?.[1] ?? []);
    for (const id of ids) found.set(id, found.get(id));
    for (const { id, parent } of admitted) found.set(id, parent);
  }
  if (found.size === 1) return [...found][0];
  if (/^[0-9a-f]{32}$/.test(name)) return [name];
  const cause = found.size > 1 ? `${found.size} records have an id that starts so.` : "No record here has that id.";
  throw new Failure("missing", "record_unknown", `${cause} Give all 32 digits.`);
}

export default defineOperation({
  command: "continuity withdraw",
  summary: "Have every sync remove a record from both stores, and never take it again",
  details: "The ref's history still holds its bytes, so a leaked secret must be revoked as well.",
  example: "majordomus continuity withdraw 3fa9c1",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ record: RecordName }),
  positional: ["record"],
  output: v.object({ record: v.string(), ...Edited }),
  async run(input, env) {
    const [checkout, clone] = await Promise.all([env.checkout(), openClone(env)]);
    const [id, parent] = await withdrawal(clone, input.record);
    const changed = await editSettings(checkout, SHARED_FILE, (edit) => {
      edit.changeList(["withdrawn"], 32, (ids) => [...ids, id]);
      if (parent) edit.set(["withdrawn_parents", id], parent);
    });
    await amend(checkout.git, "withdrawn", id, parent);
    await refreshOffers(env);
    return { record: id, file: SHARED_FILE, changed };
  },
  text: (withdrawn) =>
    lines(
      `Withdrew record ${withdrawn.record}. Run majordomus continuity sync to remove it from the remote.`,
      mergeAdvice(withdrawn),
      "The ref's history still holds its bytes, here and in every clone that synced. Revoke any secret that it held.",
    ),
});
