// One record in full. How it stands comes before the handover, which may be long.
import { labelOfQuote } from "../../core/briefing/quotes.ts";
import type { ShownQuote } from "../../core/state/quote-views.ts";
import { plainLines, short } from "../../core/text.ts";
import { TRUST_SENTENCES } from "../../core/trust.ts";
import type { Shown, Status } from "./api.ts";
import { deviceName } from "./devices.ts";
import { badge, type Child, counted, element } from "./dom.ts";
import { markdown, phrase } from "./markdown.ts";
import { age, badgesOf, branchName, replacementNote } from "./marks.ts";

/** `part` names it in the page's address. */
const folded = (part: string, title: Child, content: Child): HTMLElement =>
  element("details", { "data-key": part }, element("summary", { dir: "auto" }, title), content);

const group = (name: string, items: HTMLElement[]): Child =>
  items.length > 0 && element("section", `parts ${name.toLowerCase()}`, element("h3", "", name), items);

function decisionPart({ title, words, superseded_by }: Shown["decisions"][number], at: number): HTMLElement {
  const heading = [phrase(title), superseded_by && [" ", badge("warn", "superseded")]];
  return folded(`decision-${at + 1}`, heading, [markdown(words), replacementNote(superseded_by)]);
}

const questionPart = ({ text, answer = "No answer yet." }: Shown["questions"][number], at: number): HTMLElement =>
  folded(`question-${at + 1}`, phrase(text), markdown(answer));

/** It is shown as it was said, since nobody wrote it as Markdown for this page. */
const quotePart = (quote: ShownQuote): HTMLElement =>
  element(
    "div",
    "",
    element("p", "", labelOfQuote(quote)),
    quote.text && element("pre", { class: "typed", dir: "auto" }, plainLines(quote.text)),
  );

function provenance({ record, public_key, changed, task, handover }: Shown): HTMLElement {
  const code = (text: string): Child => element("code", "", text);
  const isDirty = record.working_tree === "dirty";
  const facts: [string, Child][] = [
    ["Trust", TRUST_SENTENCES[record.trust]],
    ["Published", record.published_at],
    ["Source", [branchName(record.branch), " at ", code(short(record.head ?? "no commit"))]],
    [
      "Uncommitted",
      isDirty && [counted(record.changed_total, "file"), changed.map((path) => element("p", "", code(path)))],
    ],
    [
      "Carried code",
      record.code && `${counted(record.code.files, "file")} and ${counted(record.code.commits, "commit")}`,
    ],
    ["Scope", task?.scope?.join(", ")],
    ["Issue", handover.issue],
    ["Milestone", handover.milestone],
    ["Continues", record.parent && element("a", { href: `#${record.parent}` }, code(short(record.parent)))],
    ["Record", code(record.id)],
    ["Key", code(public_key)],
  ];
  const known = facts.filter(([, value]) => value);
  return element("dl", "", known.map(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
}

export const closeButton = (): HTMLElement =>
  element("button", { class: "close", "data-action": "close", "aria-keyshortcuts": "Escape" }, "Close");

export function recordDetail(shown: Shown, status: Status, standing: Child): HTMLElement {
  const { record, task, handover, quotes = [], decisions, questions } = shown;
  const badges = element("span", "badges", badgesOf(record, status));
  return element(
    "article",
    { "data-key": record.id },
    element("p", "byline", deviceName(record), age(record), badges, closeButton()),
    element("h2", { dir: "auto" }, phrase(task?.title ?? record.objective ?? `Record ${short(record.id)}`)),
    element("div", "standing-place", standing),
    element("a", { class: "read", href: `#${record.id}` }, "Read the handover"),
    element("section", "handover", markdown(handover.body)),
    group("Quotations", quotes.map(quotePart)),
    group("Decisions", decisions.map(decisionPart)),
    group("Questions", questions.map(questionPart)),
    // Markdown hides some text, such as a link's title, that an agent is still given.
    folded(
      "typed",
      "The handover as it was typed",
      element("pre", { class: "typed", dir: "auto" }, plainLines(handover.body)),
    ),
    provenance(shown),
  );
}
