// One record in full. The advice comes before the handover, which may be long.
import { oneLine, plainLines, short } from "../../core/text.ts";
import { TRUST_SENTENCES } from "../../core/trust.ts";
import type { Shown, Status } from "./api.ts";
import { deviceName } from "./devices.ts";
import { type Child, counted, element } from "./dom.ts";
import { markdown } from "./markdown.ts";
import { age, badgesOf, branchName } from "./marks.ts";

const folded = (title: string, content: Child): HTMLElement =>
  element("details", { "data-key": title }, element("summary", { dir: "auto" }, title), content);

function provenance({ record, public_key, changed, task, handover }: Shown): HTMLElement {
  const code = (text: string): Child => element("code", "", text);
  const isDirty = record.working_tree === "dirty";
  const facts: [string, Child][] = [
    ["Trust", TRUST_SENTENCES[record.trust]],
    ["Published", record.published_at],
    ["Source", [branchName(record), " at ", code(short(record.head ?? "no commit"))]],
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

export function recordDetail(shown: Shown, status: Status, advice: HTMLElement): HTMLElement {
  const { record, task, handover, decisions } = shown;
  const badges = element("span", "badges", badgesOf(record, status));
  return element(
    "article",
    { "data-key": record.id },
    element("p", "byline", deviceName(record), age(record), badges, closeButton()),
    element("h2", { dir: "auto" }, oneLine(task?.title ?? record.objective ?? `Record ${short(record.id)}`)),
    element("div", "advice-place", advice),
    element("a", { class: "read", href: `#${record.id}` }, "Read the handover"),
    element("section", "handover", markdown(handover.body)),
    decisions.length > 0 && element(
      "section",
      "decisions",
      element("h3", "", "Decisions"),
      decisions.map(({ title, text }) => folded(title, markdown(text))),
    ),
    // Markdown hides some text, such as a link's title, that an agent is still given.
    folded("The handover as it was typed", element("pre", { class: "typed", dir: "auto" }, plainLines(handover.body))),
    provenance(shown),
  );
}
