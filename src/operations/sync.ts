import * as v from "valibot";
import { EXIT } from "../core/failure.ts";
import { hasFailed, Synced } from "../core/results/sync.ts";
import { lines } from "../core/text.ts";
import { commandFor } from "../core/wording/advice.ts";
import { nextRows } from "../core/wording/records.ts";
import { waitingRows } from "../core/wording/status.ts";
import { syncRows } from "../core/wording/sync.ts";
import { syncByHand } from "../workflows/sync/sync.ts";
import { RELEASE_INPUT, SYNC_INPUT } from "./inputs.ts";
import { defineOperation } from "./operation.ts";

export default defineOperation({
  command: "sync",
  summary: "Send your handovers to the remote and fetch those of other machines",
  details: "It resumes nothing. The exit status is 10 when the remote is unreachable or refuses.",
  example: "majordomus sync",
  kind: "command",
  network: true,
  input: v.strictObject({ ...SYNC_INPUT, ...RELEASE_INPUT }),
  commandLineOnly: ["release", "record"],
  output: Synced,
  run: (input, env) => syncByHand(env, input),
  exit: (synced) => hasFailed(synced) ? EXIT.declined : EXIT.done,
  text: (synced, paint, { remote }) =>
    lines(
      syncRows(synced, paint),
      waitingRows(synced.resumable, synced.resumable.length, paint),
      nextRows([
        ...hasFailed(synced) ? [commandFor({ do: "sync", remote })] : [],
        ...synced.resumable.length > 0 ? ["majordomus arrive"] : [],
      ]),
    ),
});
