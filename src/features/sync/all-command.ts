// The command that syncs every repository, and its words.
import * as v from "valibot";
import { commandLine } from "../../core/advice.ts";
import { brief } from "../../core/briefing/phrases.ts";
import { EXIT } from "../../core/failure.ts";
import { describeNews } from "../../core/people/news.ts";
import { nextRows } from "../../core/record/wording.ts";
import { count, lines, oneLine, type Paint } from "../../core/text.ts";
import { defineOperation } from "../operation.ts";
import { AllSynced, type CloneSynced, syncAll } from "./all.ts";
import { missingRows, NOTHING_SET_UP } from "./every-clone.ts";

const hasFailed = ({ outcome }: CloneSynced): boolean => outcome === "failed" || outcome === "stopped";

/** A clone that had nothing to exchange and nothing to say is only counted. */
function cloneRows(clone: CloneSynced, paint: Paint): string[] {
  const { folder, outcome, detail = "", fetched, published, diagnostics, caught_up, behind = [] } = clone;
  const name = oneLine(folder);
  const alone = `  ${commandLine([{ do: "cd", folder }, { do: "sync" }])}`;
  if (hasFailed(clone)) return [paint("yellow", `${name} is not synced. ${brief(detail, 300)}`), alone];
  if (outcome === "no_remote") return [`${name} has no remote to sync with.`];
  if (behind.length > 0) {
    const why = behind.map((top) => `  ${commandLine([{ do: "cd", folder: top }])} && majordomus doctor`);
    return [paint("yellow", `${name} is synced, but some of its work could not be saved yet. To see why:`), ...why];
  }
  const moved = `${name}: ${count(fetched, "record")} fetched, ${published} sent${
    caught_up ? ", and its unsent work saved" : ""
  }`;
  if (diagnostics.length > 0) return [`${moved}, with ${count(diagnostics.length, "warning")}. To read more:`, alone];
  return fetched + published > 0 || caught_up ? [`${moved}.`] : [];
}

function allSyncedText({ repositories, missing }: AllSynced, paint: Paint): string {
  if (repositories.length === 0) return lines(missingRows(missing), NOTHING_SET_UP);
  const synced = repositories.filter(({ outcome }) => outcome === "synced").length;
  const all = count(repositories.length, "repository", "repositories");
  return lines(
    repositories.flatMap((clone) => cloneRows(clone, paint)),
    repositories.flatMap(({ news = [] }) => news.map((one) => paint("yellow", describeNews(one)))),
    missingRows(missing),
    `Synced ${synced < repositories.length ? `${synced} of ` : ""}${all}.`,
    nextRows(["majordomus status --all"]),
  );
}

export const syncAllCommand = defineOperation({
  command: "sync --all",
  summary: "Sync every repository that is set up on this machine, and send what hands-off could not",
  details: "It works in any folder, and asks for no password. It goes on past a repository that fails or takes over "
    + "two minutes, and the exit status is then 10. One that is missing is named, and is no failure.",
  example: "majordomus sync --all",
  kind: "command",
  network: true,
  commandLineOnly: true,
  input: v.strictObject({}),
  output: AllSynced,
  run: (_, invocation) => syncAll(invocation),
  exit: ({ repositories }) => repositories.some(hasFailed) ? EXIT.declined : EXIT.done,
  text: allSyncedText,
});
