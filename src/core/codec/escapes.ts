// Admission's frozen shapes take some harmless words for keys: a branch named `sk-77-stop-double-charging-cards`, or
// a placeholder such as `ghp_` and twenty x. A record holds such a word with a backslash after its prefix, and readers
// take the backslash out again. A word that was typed with backslashes there gets one more, so nothing is ambiguous.
import type { ContinuityRecord } from "../record/format.ts";

const PREFIX = /(?<![A-Za-z0-9])(?:[rs]k|xox[abprs]|gh[pousr]|github|AKIA|AIza)/.source;
/** A prefix, its backslashes, and the rest of its word, in which another prefix may have been escaped. */
const MARKED = new RegExp(String.raw`(${PREFIX})(\\*)(?=((?!\\)(?:\\*[\w-]){10,200})(?!\\*[\w-]))`, "g");
const SHAPED = /^(?:sk-|[rs]k_(?:live|test)_|xox.-|gh._|github_pat_|AKIA|AIza)/;

const WORD = /^(?:[A-Za-z]?[a-z]{1,19}\d{0,2}|[A-Z]{1,8}|\d{1,8})$/;

function isWords(rest: string): boolean {
  const words = rest.split(/[-_]+/).filter(Boolean);
  return words.length >= 2 && words.every((word) => WORD.test(word)) && /[a-z]{3}/i.test(rest);
}

const isPlaceholder = (rest: string): boolean =>
  /^(?:[-_](?:live|test|ant|api\d\d|proj|pat))*[-_x]+$/i.test(rest) || isWords(rest) && /[-_]your[-_]/i.test(rest);

/**
 * Which harmless kind the word is of, if any. Backslashes make no difference, so the answer is the same after escaping.
 */
function kindOf(prefix: string, typedRest: string): "placeholder" | "words" | undefined {
  const rest = typedRest.replaceAll("\\", "");
  if (!SHAPED.test(prefix + rest)) return undefined;
  return isPlaceholder(rest) ? "placeholder" : isWords(rest) ? "words" : undefined;
}

/** Whether `escaped` needs to know the branches for this text. */
export const mayNameBranch = (text: string): boolean =>
  [...text.matchAll(MARKED)].some(([, prefix, , rest]) => kindOf(prefix, rest) === "words");

/** A key may be made of words too, so words are escaped only where one of `branches` has them in its name. */
export function escaped(text: string, branches: string[]): string {
  return text.replace(MARKED, (whole, prefix: string, backslashes: string, rest: string) => {
    const kind = kindOf(prefix, rest);
    const needsOne = kind === "placeholder"
      || kind && (backslashes || branches.some((name) => name.includes(prefix + rest)));
    return needsOne ? `${whole}\\` : whole;
  });
}

export function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(
    MARKED,
    (whole, prefix, backslashes, rest) => backslashes && kindOf(prefix, rest) ? whole.slice(0, -1) : whole,
  );
}

const IN_FILE_NAME = new RegExp(`(${PREFIX})\\\\?(?=[-_])`, "g");

/** A handover's file name holds its branch and then hex digits, which together look even more like a key. */
export const escapedFileName = (name: string): string => name.replace(IN_FILE_NAME, "$1\\");

/** The record with its texts as their author wrote them. */
export function withoutEscapes(record: ContinuityRecord): ContinuityRecord {
  const { source, task, decisions, handover } = record;
  const plain = (text?: string): string | undefined => text && unescaped(text);
  return {
    ...record,
    source: { ...source, branch: plain(source.branch) },
    task: task && { ...task, title: unescaped(task.title) },
    decisions: decisions?.map(({ title, text }) => ({ title: unescaped(title), text: unescaped(text) })),
    handover: {
      ...handover,
      branch: plain(handover.branch),
      name: handover.name?.replace(IN_FILE_NAME, "$1"),
      body: unescaped(handover.body),
    },
  };
}
