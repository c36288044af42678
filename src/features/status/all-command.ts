// The command that lists a person's unfinished work in every repository, and its words.
import { basename } from "node:path";
import * as v from "valibot";
import { commandLine } from "../../core/advice.ts";
import { brief } from "../../core/briefing/phrases.ts";
import { describeLocked } from "../../core/privacy/wording.ts";
import { count, firstOf, lines, oneLine, type Paint } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { defineOperation } from "../operation.ts";
import { missingRows, NOTHING_SET_UP } from "../sync/every-clone.ts";
import { AllStatus, type CloneStatus, type ListedWork, readAllStatus } from "./all.ts";
import type { Way } from "./way-back.ts";
import { hasBranch, HOW_TO_END, howToEndDetached, nextStepOf, objectiveOf, placeOf } from "./wording.ts";

type Namer = (folder: string) => string;

/** A repository goes by its folder's name, or by the whole path where two have the same. */
function namerFor(repositories: CloneStatus[]): Namer {
  const names = repositories.map(({ folder }) => basename(folder));
  const isUnique = (name: string): boolean => names.indexOf(name) === names.lastIndexOf(name);
  return (folder) => oneLine(isUnique(basename(folder)) ? basename(folder) : folder);
}

/** A command has a line to itself, so that it can be copied whole. */
function wayRows(choices: Way[]): string[] {
  const isPlain = choices.length === 1 && /^(resume|take|cd|switch)$/.test(choices[0].do);
  return choices.flatMap(({ says, command }, at) =>
    isPlain ? `  ${command}` : [at === 0 ? `${says}:` : `Or: ${says}:`, `  ${command}`]
  );
}

function workRows(work: ListedWork, nameOf: Namer, paint: Paint): string[] {
  const { repository, branch, age_minutes, note, choices } = work;
  const title = paint("bold", `${nameOf(repository)}  ${brief(branch ?? "(detached)", 80)}`);
  const ending = howToEndDetached(work, repository);
  const rows = [
    `Objective: ${objectiveOf(work, 160)}`,
    `Next step: ${nextStepOf(work, 240)}`,
    ...note ? [paint("yellow", note)] : [],
    ...wayRows(choices),
    ...ending ? ["If you have given it up, end it:", `  ${ending}`] : [],
  ];
  return [`${title}  ${describeAge(age_minutes)}, on ${placeOf(work)}`, ...rows.map((row) => `  ${row}`), ""];
}

const MOST_NAMED = 5;

/** How old the knowledge of other machines is. */
function syncRows(repositories: CloneStatus[], nameOf: Namer): string[] {
  const having = (sync: CloneStatus["sync"]): CloneStatus[] => repositories.filter((one) => one.sync === sync);
  const named = (all: CloneStatus[], more = (_: CloneStatus): string => ""): string =>
    firstOf(all.map((one) => nameOf(one.folder) + more(one)), MOST_NAMED).join(", ");
  const [synced, failed, never] = [having("ok"), having("failed"), having("never")];
  const [oldest] = synced.toSorted((a, b) => (b.sync_minutes_ago ?? 0) - (a.sync_minutes_ago ?? 0));
  const age = describeAge(oldest?.sync_minutes_ago);
  const isAlike = synced.every(({ sync_minutes_ago }) => describeAge(sync_minutes_ago) === age);
  const asOf = isAlike
    ? `the last sync, ${age}`
    : `each last sync. The oldest, of ${nameOf(oldest.folder)}, was ${age}`;
  const unsent = repositories.filter(({ has_unsent }) => has_unsent);
  const rows = [
    unsent.length > 0 && `Some work has not been sent from ${named(unsent)}.`,
    oldest && `Other machines are known as of ${asOf}.`,
    failed.length > 0
    && `Syncs are failing in ${named(failed, (one) => ` (the first ${describeAge(one.sync_minutes_ago)})`)}.`,
    never.length > 0 && `Never synced, so it is not known what other machines have: ${named(never)}.`,
  ].filter((row) => typeof row === "string");
  return rows.length > 0 ? [...rows, `To ${unsent.length > 0 ? "send and " : ""}refresh: majordomus sync --all`] : [];
}

function allStatusText({ work, repositories, missing }: AllStatus, paint: Paint): string {
  const nameOf = namerFor(repositories);
  const read = repositories.filter(({ sync }) => sync !== undefined).length;
  return lines(
    work.flatMap((one) => workRows(one, nameOf, paint)),
    work.some(hasBranch) && `To end work that you have given up, run \`${HOW_TO_END}\` in its repository.`,
    work.length === 0 && read > 0
      && `No unfinished work of yours is known in ${count(read, "repository", "repositories")}.`,
    repositories.flatMap(({ folder, problems }) =>
      problems.slice(0, 1).map((problem) =>
        paint("yellow", `${oneLine(folder)} could not be read in full: ${oneLine(problem)}`)
      )
    ),
    repositories.flatMap(({ folder, locked }) => locked ? `${nameOf(folder)}: ${describeLocked(locked)}` : []),
    repositories.flatMap(({ folder, handed }) =>
      handed
        ? [
          `${nameOf(folder)}: work was handed to you. To see it:`,
          `  ${commandLine([{ do: "cd", folder }])} && majordomus status`,
        ]
        : []
    ),
    missingRows(missing),
    repositories.length === 0 && NOTHING_SET_UP,
    syncRows(repositories, nameOf),
  );
}

export const statusAllCommand = defineOperation({
  command: "status --all",
  summary: "List your unfinished work in every repository that is set up on this machine, newest first",
  details: "It works in any folder, and so does each command that it prints. It uses no network, so it knows other "
    + "machines as of each repository's last sync. A repository that is missing or damaged is named, and stops nothing.",
  example: "majordomus status --all",
  kind: "query",
  commandLineOnly: true,
  input: v.strictObject({}),
  output: AllStatus,
  run: (_, invocation) => readAllStatus(invocation),
  text: allStatusText,
});
