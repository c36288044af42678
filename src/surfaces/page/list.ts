// Draws the list that the address asks for.
import { address, amendStep, type HistoryStep, type PageAddress, step } from "./address.ts";
import { latestOnly, ServerUnreachable } from "./api.ts";
import { byId, element, keepingPlace, problem, update } from "./dom.ts";
import { foundList } from "./found.ts";
import { linesList } from "./lines.ts";
import { markOpenRecord, rows } from "./open-record.ts";
import type { List } from "./row.ts";

const list = byId("list");

/** The address and the length of the list that is drawn. */
let drawn: string | undefined;

const wanted = (): string => JSON.stringify([location.search, step().more, step().longer]);

function readList(view: PageAddress, now: HistoryStep): Promise<List> {
  return view.list === "decisions" || view.words.trim() ? foundList(view, now) : linesList(view, now);
}

export const refreshList = latestOnly(async () => {
  const asked = wanted();
  const { content, rest, tally } = await readList(address(), step()).catch((error): List => {
    if (error instanceof ServerUnreachable) throw error;
    return { content: problem(error), rest: false, tally: "" };
  });
  if (asked !== wanted()) return;
  const more = rest && element("button", { class: "more", "data-action": "more" }, rest);
  const draw = (): void => update(list, content, more);
  if (asked === drawn) keepingPlace(draw);
  else draw();
  update(byId("tally"), tally);
  drawn = asked;
  list.ariaBusy = "false";
  markOpenRecord();
});

/** Resolves to true once the list matches the address, or to false when the server could not give it. */
export async function showList(): Promise<boolean> {
  list.ariaBusy = String(drawn !== wanted());
  // The header says when the server has stopped, and the next refresh tries again.
  if (drawn !== wanted()) await refreshList().catch(() => {});
  return drawn === wanted();
}

/** Makes the list longer, and takes the keyboard to the first row that is new. */
export async function lengthen(change: Pick<HistoryStep, "more" | "longer">): Promise<void> {
  const before = new Set(rows());
  amendStep(change);
  await showList();
  rows().find((row) => !before.has(row))?.focus();
}
