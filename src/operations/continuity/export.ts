import { resolve } from "node:path";
import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { beyond } from "../../core/lineage/exchange.ts";
import type { StoredFile } from "../../core/record/admission.ts";
import { recordPath } from "../../core/record/format.ts";
import { formatParcel } from "../../core/record/parcel.ts";
import { count, shellWord } from "../../core/text.ts";
import { readBlobs } from "../../host/admission/blobs.ts";
import { createFile } from "../../host/files.ts";
import { STORE_REF, trackingRef } from "../../host/store/refs.ts";
import { chooseRemote } from "../../host/store/remote.ts";
import { defineOperation, flag, option } from "../operation.ts";
import { openClone } from "./clone.ts";

export default defineOperation({
  command: "continuity export",
  summary: "Write the admitted records to one text file, for where no push is possible",
  example: "majordomus continuity export records.txt --pending",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    file: option("FILE", "The file to create. By default, standard output"),
    pending: flag("Only the records that the remote lacked at the last sync"),
  }),
  positional: ["file"],
  output: v.object({ records: v.number(), file: v.optional(v.string()), content: v.optional(v.string()) }),
  async run({ file, pending }, env) {
    const { store, repository } = await openClone(env);
    const local = await store.at(STORE_REF);
    const remote = pending ? await chooseRemote(env) : undefined;
    const there = remote === undefined ? new Map() : (await store.at(trackingRef(remote))).records;
    const wanted = beyond(local.records, there).map(({ id }) => local.files.get(recordPath(id))!);
    const files: StoredFile[] = [];
    for await (const { file, bytes } of readBlobs(repository.git, wanted)) {
      files.push({ path: file.path, bytes: bytes!.slice() });
    }
    const content = formatParcel(files);
    if (file === undefined || file === "-") return { records: files.length, content };
    if (createFile(resolve(file), content, 0o644)) return { records: files.length, file };
    throw new Failure(
      "declined",
      "file_exists",
      `${file} exists, and was left alone. Remove it, or name another file.`,
    );
  },
  text: ({ records, file, content }) =>
    content?.trimEnd()
      ?? `Wrote ${count(records, "record")}. On the other machine, run majordomus continuity import ${
        shellWord(file!)
      }`,
});
