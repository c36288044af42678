// The sections of a stored handover beside the three, such as dead ends and traps, and how much each is needed.
import { scanBody } from "./sections.ts";

export interface FurtherSection {
  /** Empty for text that stands above the first heading. */
  title: string;
  text: string;
  /** Its lines in the body, from 0, with the heading. */
  at: number;
  end: number;
}

/** The heading under which a typed file's front matter is kept. Git's facts stand in its place in a briefing. */
export const FRONT_MATTER = "Front matter";

/** The heading that names the sections which were dropped to fit a record. */
export const LEFT_OUT = "Left out for length";

const CAUTION = new RegExp(
  "\\b(dead.?ends?|traps?|gotchas?|pitfalls?|caveats?|warnings?|blockers?|blocked|blocking|risks?|known (issues|bugs|"
    + "problems)|do not|don.?t|did ?n.?t work|did not work|failed|tried|avoid|watch out|lessons?|learnings?|"
    + "constraints?|guardrails?|important|critical|open questions?|achtung|fallstricke|bekannte|"
    + "pi[eè]ges?|attention|advertencias?|trampas?|armadilhas?|cuidado)\\b|"
    + "важно|проблем|ловушк|注意|落とし穴|ハマ|既知|坑|已知|주의|함정",
  "i",
);
const BACKGROUND =
  /\b(history|logs?|changelog|archived?|previous|appendix|references?|links|commits)\b|履歴|历史|이력/i;

/** Whether a heading warns the next worker of something. */
export const isCaution = (title: string): boolean => CAUTION.test(title);

function needOf({ title }: FurtherSection): number {
  if (title === LEFT_OUT) return 4;
  if (title === FRONT_MATTER) return 0;
  if (isCaution(title)) return 3;
  return /\bdecisions?\b/i.test(title) ? 2.5 : BACKGROUND.test(title) ? 1 : 2;
}

/** Those that have text, the most needed first, and otherwise in their author's order. */
export function furtherSections(body: string): FurtherSection[] {
  const lines = scanBody(body);
  const starts = [...lines.keys()].filter((at) => at === 0 || lines[at].level === 1 || lines[at].section);
  return starts.flatMap((at, index): FurtherSection[] => {
    const { level, section, text: heading } = lines[at];
    const end = starts[index + 1] ?? lines.length;
    const title = level === undefined ? "" : heading.replace(/^ *#+\s*/, "");
    const text = lines.slice(level === undefined ? at : at + 1, end).map((line) => line.text).join("\n").trim();
    return section || !text ? [] : [{ title, text, at, end }];
  }).sort((a, b) => needOf(b) - needOf(a));
}
