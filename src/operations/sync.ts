import { hasFailed } from "../core/results/sync.ts";
import { lines } from "../core/text.ts";
import { commandFor } from "../core/wording/advice.ts";
import { nextRows } from "../core/wording/records.ts";
import { waitingRows } from "../core/wording/status.ts";
import { syncRows } from "../core/wording/sync.ts";
import continuitySync from "./continuity/sync.ts";

export default {
  ...continuitySync,
  command: "sync",
  summary: "Send your handovers to the remote and fetch those of other machines",
  details: "It resumes nothing. The exit status is 10 when the remote is unreachable or refuses.",
  example: "majordomus sync",
  text: (synced, paint, { remote }) =>
    lines(
      syncRows(synced, paint),
      waitingRows(synced.resumable, synced.resumable.length, paint),
      nextRows([
        ...hasFailed(synced) ? [commandFor({ do: "sync", remote })] : [],
        ...synced.resumable.length > 0 ? ["majordomus arrive"] : [],
      ]),
    ),
} satisfies typeof continuitySync;
