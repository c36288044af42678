// One record whole, with what a resume of it would meet here.
import { scanBody } from "../../core/local/sections.ts";
import type { PlanItem, ResumePlan } from "../../core/plan/plan.ts";
import { oneLine, plainLines, short } from "../../core/text.ts";
import { TRUST_SENTENCES } from "../../core/trust-wording.ts";
import type { Shown } from "../../operations/views/show.ts";
import { type Child, counted, element, type Tone } from "./dom.ts";
import { age, badgesOf, deviceName } from "./marks.ts";

const TONES: Record<ResumePlan["status"], Tone> = {
  ready: "good",
  ready_with_warnings: "warn",
  requires_source_update: "warn",
  conflict: "warn",
  choose_record: "warn",
  nothing_to_resume: "plain",
  refused: "bad",
};

const prose = (text: string): Child => text.trim() !== "" && element("p", "prose", plainLines(text).trim());

export const commands = (list: string[]): Child => list.map((command) => element("code", "command", command));

/** Headings are set off. All else, Markdown included, is shown as it was typed. */
function handoverSections(body: string): Child {
  const sections = [{ heading: "", text: "" }];
  for (const { text, level } of scanBody(body)) {
    if (level) sections.push({ heading: text.replace(/^\s*#+/, "").trim(), text: "" });
    else sections.at(-1)!.text += `${text}\n`;
  }
  return sections.map(({ heading, text }) => [heading !== "" && element("h3", "", heading), prose(text)]);
}

export function planSection({ status, blockers, warnings, actions }: ResumePlan): HTMLElement {
  const item = ({ message }: PlanItem): HTMLElement => element("li", "", message);
  return element(
    "section",
    `plan ${TONES[status]}`,
    element("h3", "", `Plan: ${status.replaceAll("_", " ")}`),
    blockers.length + warnings.length > 0 && element("ul", "", [...blockers, ...warnings].map(item)),
    commands(actions),
  );
}

function provenance({ record, public_key, changed, task, handover }: Shown): HTMLElement {
  const code = (text?: string): Child => text !== undefined && element("code", "", text);
  const link = (id: string): Child => Object.assign(element("a", "", code(short(id))), { href: `#${id}` });
  const isDirty = record.working_tree === "dirty";
  const facts: [string, Child][] = [
    ["Trust", record.trust !== "untrusted" && TRUST_SENTENCES[record.trust]],
    ["Published", `${record.published_at}, ${record.freshness}`],
    ["Source", [element("bdi", "", record.branch ?? "detached"), " at ", code(short(record.head ?? "no commit"))]],
    [
      "Uncommitted",
      isDirty && [counted(record.changed_total, "file"), changed.map((path) => element("p", "", code(path)))],
    ],
    ["Scope", task?.scope?.join(", ")],
    ["Issue", handover.issue],
    ["Milestone", handover.milestone],
    ["Continues", record.parent && link(record.parent)],
    ["Record", code(record.id)],
    ["Key", code(public_key)],
  ];
  const known = facts.filter(([, value]) => value);
  return element("dl", "", known.map(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
}

/** `plan` is filled in when the plan arrives, which takes longer than the record does. */
export function recordDetail(shown: Shown, plan: HTMLElement): Child {
  const { record, task, handover, decisions } = shown;
  return [
    element("p", "byline", deviceName(record), age(record), element("span", "badges", badgesOf(record))),
    element("h2", "", oneLine(task?.title ?? `Record ${short(record.id)}`)),
    record.trust === "untrusted" && element("p", "notice bad", TRUST_SENTENCES.untrusted),
    element("section", "handover", handoverSections(handover.body)),
    plan,
    decisions.length > 0 && element(
      "section",
      "decisions",
      element("h3", "", "Decisions"),
      decisions.map(({ title, text }) => element("details", "", element("summary", "", title), prose(text))),
    ),
    provenance(shown),
  ];
}
