import * as v from "valibot";
import { readPolicy } from "../../host/settings/files.ts";
import { defineOperation } from "../operation.ts";
import { deriveCheckpoint } from "./derive.ts";

export default defineOperation({
  command: "checkpoint --derive",
  summary: "Write a checkpoint from git and the ledger, with no words of your own",
  example: "majordomus checkpoint --derive",
  kind: "command",
  input: v.strictObject({}),
  output: v.object({ path: v.string(), name: v.string() }),
  async run(_, env) {
    const { path, name } = await deriveCheckpoint(env, { policy: await readPolicy(await env.checkout()) });
    return { path, name };
  },
  text: ({ path }) => path,
});
