import * as v from "valibot";
import { CodeKept } from "../../core/results/code.ts";
import { Edited } from "../../core/results/setup.ts";
import { lines } from "../../core/text.ts";
import { describeKept } from "../../core/wording/code.ts";
import { mergeAdvice } from "../../core/wording/setup.ts";
import { withdrawRecord } from "../../workflows/trust/withdraw.ts";
import { RecordName } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "continuity withdraw",
  summary: "Have every sync remove a record from both stores, and never take it again",
  details: "What it first held is not published again. Its code, if nobody took that, is fetched into a backup. "
    + "The ref's history still holds its bytes, so a leaked secret must be revoked as well.",
  example: "majordomus continuity withdraw 3fa9c1",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ record: RecordName }),
  positional: ["record"],
  output: v.object({ record: v.string(), ...Edited, backups: v.optional(v.array(CodeKept)) }),
  run: (input, env) => withdrawRecord(env, input),
  text: (withdrawn) =>
    lines(
      `Withdrew record ${withdrawn.record}. Run majordomus continuity sync to remove it from the remote.`,
      mergeAdvice(withdrawn),
      withdrawn.backups?.map(describeKept),
      "The ref's history still holds its bytes, here and in every clone that synced. Revoke any secret that it held.",
    ),
});
