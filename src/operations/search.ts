import * as v from "valibot";
import { brief } from "../core/briefing/phrases.ts";
import { Match, Matches } from "../core/results/search.ts";
import { lines, short } from "../core/text.ts";
import { deviceName } from "../core/wording/device-name.ts";
import type { Paint } from "../core/wording/paint.ts";
import { LISTED_MATCHES, searchAll } from "../workflows/browse/search.ts";
import { phrase } from "./inputs.ts";
import { amount, defineOperation, flag } from "./operation.ts";

function matchRows({ kind, title, excerpt, record, device, branch, at, trust }: Match, paint: Paint): string[] {
  const place = [device ? deviceName(device) : "not published", branch, at?.slice(0, 10)].filter(Boolean).join(", ");
  const heading = [
    kind.padEnd(8),
    record && paint("yellow", short(record)),
    paint("dim", brief(place)),
    trust === "untrusted" && paint("red", "UNTRUSTED"),
  ];
  return [
    heading.filter(Boolean).join("  "),
    `  > ${brief(title, 110)}`,
    ...excerpt ? [`  > ${brief(excerpt, 200)}`] : [],
  ];
}

export default defineOperation({
  command: "search",
  summary: "Find decisions, handovers and questions, from any branch or machine",
  details: "It finds what holds all the words, in any order and letter case, best first. A word may also be a device, "
    + "a branch, an issue or the start of a record's id.",
  example: "majordomus search rounding invoice",
  kind: "query",
  input: v.strictObject({
    words: phrase("WORDS", "What to look for", 256),
    limit: amount(`Show at most this many (${LISTED_MATCHES} by default)`),
    untrusted: flag("Also search the records of signers that the trust list does not accept"),
  }),
  positional: ["words"],
  takesWords: true,
  output: Matches,
  run: (input, env) => searchAll(env, input),
  text: ({ matches, total }, paint) =>
    lines(
      matches.flatMap((match) => matchRows(match, paint)),
      total === 0 && "Nothing matches.",
      total > matches.length && `${total - matches.length} more match. Add a word, or raise --limit.`,
    ),
});
