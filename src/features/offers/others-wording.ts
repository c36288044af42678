// What `status` and `sync` print of the work that has to do with other people.
import { brief } from "../../core/briefing/phrases.ts";
import { signerName } from "../../core/record/wording.ts";
import { HOW_TO_TAKE_THEIRS } from "../../core/standing/others.ts";
import { choiceRows } from "../../core/standing/rows.ts";
import type { OthersOverview, TheirWork } from "../../core/standing/standing.ts";
import { firstOf, type Paint, short } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";

const SHOWN = 5;

const indented = (rows: string[]): string[] => rows.map((row) => `  ${row}`);

function row(work: TheirWork, who: string, paint: Paint): string {
  const { record, branch = "detached", age_minutes, objective = "" } = work;
  return [
    paint("yellow", short(record)),
    brief(who, 60),
    brief(branch, 40),
    describeAge(age_minutes),
    brief(objective, 60),
  ]
    .join("  ").trimEnd();
}

const signerOf = ({ person, device }: TheirWork): string => signerName(device, person);

export function otherPeopleRows(
  overview: OthersOverview | undefined,
  paint: Paint,
): string[] {
  const { theirs = [], theirs_total, handed_to_me = [], handed_over = [] } = overview ?? {};
  const given = handed_over.map((one) => row(one, `${one.person ?? "a teammate"}: ${one.answer}`, paint));
  const others = theirs.slice(0, SHOWN).map((one) => row(one, signerOf(one), paint));
  return [
    ...handed_to_me.flatMap((one) => [
      paint("bold", one.headline),
      ...indented([
        row({ ...one, objective: one.task ?? one.objective }, signerOf(one), paint),
        ...one.about_code ? [one.about_code] : [],
      ]),
      ...choiceRows(one.choices).slice(1),
    ]),
    ...given.length > 0 ? ["Work that you handed over:", ...indented(firstOf(given, SHOWN))] : [],
    ...others.length > 0
      ? [
        `Other people's work (majordomus ${HOW_TO_TAKE_THEIRS} goes on with one):`,
        ...indented(firstOf(others, SHOWN, theirs_total)),
      ]
      : [],
  ];
}
