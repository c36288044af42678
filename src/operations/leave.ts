import * as v from "valibot";
import { EXIT } from "../core/failure.ts";
import { Left } from "../core/results/publish.ts";
import { hasFailed } from "../core/results/sync.ts";
import { lines } from "../core/text.ts";
import { listing } from "../core/wording/records.ts";
import { didNotTravel, publishedSentence, syncRows } from "../core/wording/sync.ts";
import { leave } from "../workflows/publish/leave.ts";
import { CARRY_INPUT, HANDOVER_INPUT, PUBLISH_INPUT, SYNC_INPUT } from "./inputs.ts";
import { defineOperation } from "./operation.ts";

export default defineOperation({
  command: "leave",
  summary: "Stop here: write a handover, publish it and sync, and say what did not travel",
  details:
    "The handover comes from the flags, a file or standard input, under your own headings. With none of those it "
    + "is the one last written, or on a terminal your editor opens. The exit status is 10 when the record, or carried code, did not reach the remote.",
  example: `majordomus leave --objective "Round VAT" --state "Credit notes remain" --next "Cover credit notes"`,
  kind: "command",
  network: true,
  commandLineOnly: ["file", "public", "accept_readers"],
  notServed: ["carry"],
  input: v.strictObject({ ...HANDOVER_INPUT, ...PUBLISH_INPUT, ...CARRY_INPUT, ...SYNC_INPUT }),
  output: Left,
  run: (input, env) => leave(env, input),
  exit: ({ sync, code_sent, kept_back }) =>
    hasFailed(sync) || kept_back || code_sent === false && sync.action !== "no_remote" ? EXIT.declined : EXIT.done,
  text(left, paint, input) {
    const behind = didNotTravel(left, input.remote);
    const isAllWell = behind.length === 0 && left.sync.diagnostics.length === 0;
    return lines(
      publishedSentence(left.publish),
      syncRows(left.sync, paint),
      listing(paint("yellow", "Did not travel:"), behind, (line) => line),
      (isAllWell || left.code_sent)
        && `${isAllWell ? "Everything travelled. " : ""}On the other machine, run majordomus arrive${
          left.publish.code ? " --take" : ""
        }.`,
    );
  },
});
