// What a key does where it was pressed.
import { address, go, isFiltered, NO_FILTER } from "./address.ts";
import { byId } from "./dom.ts";
import { showList } from "./list.ts";
import { closeRecord, narrow, openRecord, openRow, readRecord, rows } from "./open-record.ts";

const STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };

/** On a narrow screen an open record would cover the list. */
function moveTo(row: HTMLElement | undefined): void {
  row?.focus();
  if (row && !narrow.matches) openRecord(row.dataset.record!, "stepping");
}

/** The list on the screen may still be that of an earlier search. */
async function withFirstMatch(act: (row: HTMLElement) => void): Promise<void> {
  const { words } = address();
  if (await showList() && words === address().words && rows().length > 0) act(rows()[0]);
}

/** Undoes one thing at a time, the nearest first. */
function escape(isInSearchBox: boolean): void {
  const view = address();
  if (isInSearchBox && view.words) go({ words: "", record: "" });
  else if (view.record) closeRecord();
  else if (isFiltered(view)) go(NO_FILTER);
  else closeRecord();
}

function startSearch(): void {
  if (narrow.matches && address().record) closeRecord();
  byId("words").focus();
}

/** Nothing leaves the key to the browser. */
function action(key: string, target: HTMLElement): (() => void) | undefined {
  if (key === "Escape") return () => escape(target.matches("input"));
  if (target.matches("input")) {
    if (key === "Enter") return () => withFirstMatch(({ dataset }) => readRecord(dataset.record!));
    return key === "ArrowDown" ? () => withFirstMatch(moveTo) : undefined;
  }
  if (target.matches("select")) return undefined;
  if (key === "/") return startSearch;
  if (!(key in STEPS) || target.closest("#detail")) return undefined;
  const all = rows();
  return () => moveTo(all[all.indexOf(target.dataset.record ? target : openRow()!) + STEPS[key]]);
}

export function onKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const act = action(event.key, event.target as HTMLElement);
  if (act) event.preventDefault();
  act?.();
}
