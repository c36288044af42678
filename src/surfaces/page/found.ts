// What the `search` operation finds: anything by its words, or the decisions.
import { short } from "../../core/text.ts";
import { type HistoryStep, isFiltered, type PageAddress, placeOf } from "./address.ts";
import { ask, currentStatus, type Match, type Status } from "./api.ts";
import { deviceName } from "./devices.ts";
import { badge, type Child, command, counted, element } from "./dom.ts";
import { phrase } from "./markdown.ts";
import { badgesOf, branchName, replacementNote } from "./marks.ts";
import { type List, rowLink } from "./row.ts";

const AT_A_TIME = 50;

const line = (className: string, text?: string): Child =>
  text && element("span", { class: className, dir: "auto" }, phrase(text));

/** The handovers of one piece of work share their Objective, so the Next Action leads. */
function wordsOf({ kind, title, excerpt, next_action }: Match): Child {
  if (!title) return element("span", "lead absent", "Its text was not searched");
  if (kind !== "handover") return [line("lead", title), line("passage", excerpt)];
  return [line("lead", next_action), line("passage", excerpt), line("objective", title)];
}

function factsOf(match: Match): HTMLElement {
  const { kind, record, device, node, whose, person, branch, at, date = at?.slice(0, 10), repeats } = match;
  return element(
    "span",
    "facts",
    record && deviceName({ device: { label: device!, node: node! }, whose: whose!, person }),
    branchName(branch),
    record && kind === "handover" && element("code", "", short(record)),
    repeats !== undefined && element("span", "", `and ${repeats} more like it`),
    element("time", { datetime: date }, date),
  );
}

function matchRow(match: Match, status: Status, namesKind: boolean, isFirst: boolean): HTMLElement {
  const { kind, title, record, entry, trust, superseded_by } = match;
  const badges = [
    kind !== "handover" && namesKind && badge("plain", kind),
    superseded_by && badge("warn", "superseded"),
    record ? kind === "handover" && badgesOf({ ...match, id: record }, status) : badge("plain", "not published"),
  ];
  const content = [element("span", "badges", badges), wordsOf(match), factsOf(match)];
  const classes = ["match", superseded_by && "superseded", trust === "untrusted" && "untrusted"];
  const place = record && placeOf(record, kind, entry);
  return element(
    "li",
    { "data-key": place ?? title },
    place
      ? element("a", rowLink(place, classes, isFirst), content)
      : element("div", classes.filter(Boolean).join(" "), content),
    replacementNote(superseded_by),
  );
}

function untrustedNote(view: PageAddress, unread: number): Child {
  const [sentence, action] = view.untrusted
    ? ["What untrusted devices wrote is included. ", "Leave it out"]
    : [`The text of ${counted(unread, "untrusted record")} is left out. `, "Include it"];
  const button = element("button", { "data-action": "untrusted" }, action);
  return (view.untrusted !== "" || unread > 0) && element("p", "aside", sentence, button);
}

function nothingFound(view: PageAddress): Child {
  return isFiltered(view) ? "Nothing matches." : [
    element("p", "", "No decision is recorded yet. This shows how to note one:"),
    command("majordomus decision add --help"),
  ];
}

export async function foundList(view: PageAddress, { more = 0 }: HistoryStep): Promise<List> {
  const { words, branch, device, untrusted, list } = view;
  const kind = list === "decisions" ? "decision" : "";
  const limit = AT_A_TIME * (1 + more);
  const [{ matches, total, unread }, status] = await Promise.all([
    ask("api/v1/search", { words: words.trim(), kind, branch, device, untrusted: untrusted !== "", limit }),
    currentStatus(),
  ]);
  const first = matches.find(({ record }) => record);
  const rows = matches.map((match) => matchRow(match, status, !kind, match === first));
  const card = total > 0 ? element("ol", "card found", rows) : element("div", "card empty", nothingFound(view));
  const noun = kind || "result";
  return {
    content: [card, untrustedNote(view, unread)],
    rest: total > rows.length && counted(total - rows.length, `more ${noun}`),
    tally: counted(total, noun),
  };
}
