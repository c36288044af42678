import * as v from "valibot";
import { count, shellWord } from "../../core/text.ts";
import { exportRecords } from "../../workflows/sync/export-import.ts";
import { defineOperation, flag, option } from "../operation.ts";

export default defineOperation({
  command: "continuity export",
  summary:
    "Write the admitted records, and the code carried from this clone, to one text file, for where no push is possible",
  example: "majordomus continuity export records.txt --pending",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    file: option("FILE", "The file to create. By default, standard output"),
    pending: flag("Only the records that the remote lacked at the last sync"),
  }),
  positional: ["file"],
  output: v.object({
    records: v.number(),
    code: v.optional(v.number()),
    file: v.optional(v.string()),
    content: v.optional(v.string()),
  }),
  run: (input, env) => exportRecords(env, input),
  text: ({ records, code, file, content }) =>
    content?.trimEnd()
      ?? `Wrote ${count(records, "record")}${
        code ? `, ${code} with code` : ""
      }. On the other machine, run majordomus continuity import ${shellWord(file!)}`,
});
