// The two flat lists: the records that a search finds, and the decisions.
import { type HistoryStep, isFiltered, type PageAddress } from "./address.ts";
import { ask, currentStatus, type ListedDecision, type PageListing } from "./api.ts";
import { deviceName } from "./devices.ts";
import { badge, type Child, command, counted, element } from "./dom.ts";
import { branchName } from "./marks.ts";
import { type List, recordListItem, rowLink } from "./row.ts";

const AT_A_TIME = 50;

function queryOf(
  { words, branch, device, untrusted }: PageAddress,
  { more = 0 }: HistoryStep,
): Record<string, string | number> {
  return { words, branch, device, untrusted, limit: AT_A_TIME * (1 + more) };
}

function untrustedNote(view: PageAddress, unread: number): Child {
  const [sentence, action] = view.untrusted
    ? ["What untrusted devices wrote is included. ", "Leave it out"]
    : [`The text of ${counted(unread, "untrusted record")} is left out. `, "Include it"];
  const button = element("button", { "data-action": "untrusted" }, action);
  return (view.untrusted !== "" || unread > 0) && element("p", "aside", sentence, button);
}

function listOf(
  view: PageAddress,
  listing: PageListing<unknown>,
  noun: string,
  rows: HTMLElement[],
  nothing: Child,
): List {
  const { matched, unread } = listing;
  const card = matched > 0 ? element("ol", "card found", rows) : element("div", "card empty", nothing);
  return {
    content: [card, untrustedNote(view, unread)],
    rest: matched > rows.length && counted(matched - rows.length, `more ${noun}`),
    tally: counted(matched, noun),
  };
}

export async function searchList(view: PageAddress, step: HistoryStep): Promise<List> {
  const [listing, status] = await Promise.all([ask("page/search", queryOf(view, step)), currentStatus()]);
  const rows = listing.items.map((record, at) =>
    recordListItem({ ...record, end: record.completed ? "completed" : undefined }, status, at === 0)
  );
  return listOf(view, listing, "record", rows, "No record matches.");
}

function decisionRow({ title, date, reason, record }: ListedDecision, at: number): HTMLElement {
  const link = element(
    "a",
    rowLink(record, "decision", at === 0),
    element("strong", { dir: "auto" }, title),
    element("span", { class: "reason", dir: "auto" }, reason),
    element(
      "span",
      "facts",
      deviceName(record),
      branchName(record),
      record.trust === "untrusted" && badge("bad", "untrusted"),
      element("time", { datetime: date }, date),
    ),
  );
  return element("li", { "data-key": `${record.id} ${title}` }, link);
}

export async function decisionsList(view: PageAddress, step: HistoryStep): Promise<List> {
  const [listing] = await Promise.all([ask("page/decisions", queryOf(view, step)), currentStatus()]);
  const nothing = isFiltered(view) ? "No decision matches." : [
    element("p", "", "No decision has been handed over yet. This shows how to note one for your next handover:"),
    command("majordomus decision add --help"),
  ];
  return listOf(view, listing, "decision", listing.items.map(decisionRow), nothing);
}
