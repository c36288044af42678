import * as v from "valibot";
import { brief } from "../core/briefing/phrases.ts";
import { EXIT } from "../core/failure.ts";
import { Done } from "../core/results/publish.ts";
import { hasFailed } from "../core/results/sync.ts";
import { lines, short } from "../core/text.ts";
import { commandFor } from "../core/wording/advice.ts";
import { describeKept } from "../core/wording/code.ts";
import { describeReaders } from "../core/wording/private.ts";
import { syncRows } from "../core/wording/sync.ts";
import { unmetText } from "../core/wording/task.ts";
import { endWork } from "../workflows/resume/done.ts";
import { SYNC_INPUT } from "./inputs.ts";
import { defineOperation, option } from "./operation.ts";

export default defineOperation({
  command: "done",
  summary: "End this branch's work, so that no machine is offered it again",
  details: "It completes the task, publishes a last record and syncs. The exit status is 10 when the task's contract "
    + "is not met, when code that nobody took cannot be saved, or when the record did not reach the remote.",
  example: `majordomus done "Merged in #412"`,
  kind: "command",
  network: true,
  input: v.strictObject({ text: option("TEXT", "How it ended"), ...SYNC_INPUT }),
  positional: ["text"],
  takesWords: true,
  output: Done,
  run: (input, env) => endWork(env, input),
  exit: ({ sync, kept_back }) => !sync || hasFailed(sync) || kept_back ? EXIT.declined : EXIT.done,
  text({ task, unmet, publish, sync, kept_back }, paint, { remote }) {
    if (!publish || !sync) return unmetText(task, unmet, paint);
    const pending = `Other machines do not know yet. Run ${commandFor({ do: "sync", remote })} when you can.`;
    return lines(
      `Done: ${brief(publish.record.task ?? "", 120)} (record ${short(publish.record.id)}).`,
      describeReaders(publish),
      publish.backups?.map(describeKept),
      syncRows(sync, paint),
      hasFailed(sync) && pending,
      kept_back && "Other machines do not know yet, because this work is not for that remote.",
      !hasFailed(sync) && !kept_back && sync.action !== "no_remote" && "No machine will be offered this work.",
    );
  },
});
