import * as v from "valibot";
import { deriveCheckpointNow } from "../../workflows/episode/by-hand.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "checkpoint --derive",
  summary: "Write a checkpoint from git and the ledger, with no words of your own",
  example: "majordomus checkpoint --derive",
  kind: "command",
  input: v.strictObject({}),
  output: v.object({ path: v.string(), name: v.string() }),
  run: (_, env) => deriveCheckpointNow(env),
  text: ({ path }) => path,
});
