import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { clip, count, lines, oneLine, shellWord } from "../../core/text.ts";
import type { Checkout } from "../../host/checkout.ts";
import { changedPaths } from "../../host/git/changes.ts";
import { publishHandover } from "../continuity/publication.ts";
import { PUBLISH_INPUT, Published, publishedSentence } from "../continuity/publish.ts";
import { hasFailed, SYNC_INPUT, Synced, syncRows } from "../continuity/sync.ts";
import { fetchSettings, synchronise } from "../continuity/synchronisation.ts";
import { listing } from "../continuity/wording.ts";
import { defineOperation } from "../operation.ts";
import { HANDOVER_INPUT } from "../work/author.ts";
import { handoverToLeave } from "./parting.ts";

const Left = v.object({
  publish: Published,
  sync: Synced,
  unpushed_commits: v.number(),
  uncommitted_files: v.array(v.string()),
});

async function unpushedCommits({ git, head }: Checkout): Promise<number> {
  return head ? Number(await git.text(["rev-list", "--count", head, "--not", "--remotes", "--"])) : 0;
}

const NAMED_FILES = 3;

function leftBehind({ publish, sync, unpushed_commits, uncommitted_files }: v.InferOutput<typeof Left>): string[] {
  const { branch } = publish.record;
  const push = sync.remote && branch ? ` Run git push -u ${shellWord(sync.remote)} HEAD.` : "";
  const files = uncommitted_files.slice(0, NAMED_FILES).map((path) => clip(oneLine(path), 60)).join(", ");
  const more = uncommitted_files.length > NAMED_FILES ? ", …" : "";
  return [
    hasFailed(sync) && "The handover itself. It is pending: run majordomus continuity sync when you can.",
    sync.action === "no_remote" && "The handover itself. With no remote, majordomus continuity export can carry it.",
    unpushed_commits > 0 && `${count(unpushed_commits, "unpushed commit")}.${push}`,
    files
    && `${count(uncommitted_files.length, "uncommitted file")} (${files}${more}). A record carries names, not content.`,
  ].filter((line): line is string => !!line);
}

export default defineOperation({
  command: "leave",
  summary: "Stop here: write a handover, publish it and sync, and say what did not travel",
  details: "The handover comes from the flags, a file or standard input. With none of those it is the one just "
    + "written, or on a terminal your editor opens. The exit status is 10 when the record did not reach the remote.",
  example: `majordomus leave --objective "Round VAT" --state "Credit notes remain" --next "Cover credit notes"`,
  kind: "command",
  network: true,
  commandLineOnly: ["file"],
  input: v.strictObject({ ...HANDOVER_INPUT, ...PUBLISH_INPUT, ...SYNC_INPUT }),
  output: Left,
  async run(input, env) {
    const checkout = await env.checkout();
    const handover = await handoverToLeave(input, env);
    await fetchSettings(env);
    const publish = await publishHandover(env, { ...input, handover });
    const sync = await synchronise(env, input);
    const [unpushed_commits, uncommitted_files] = await Promise.all([
      unpushedCommits(checkout),
      changedPaths(checkout.git),
    ]);
    return { publish, sync, unpushed_commits, uncommitted_files };
  },
  exit: ({ sync }) => hasFailed(sync) ? EXIT.declined : EXIT.done,
  text(left, paint) {
    const behind = leftBehind(left);
    const isAllWell = behind.length === 0 && left.sync.diagnostics.length === 0;
    return lines(
      publishedSentence(left.publish),
      syncRows(left.sync, paint),
      listing(paint("yellow", "Did not travel:"), behind, (line) => line),
      isAllWell && "Everything travelled. On the other machine, run majordomus arrive.",
    );
  },
});
