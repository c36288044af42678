// What a click or a key does. A button names its action, and a link within the page changes the address without a
// reload.
import { address, go, isFiltered, NO_FILTER, step } from "./address.ts";
import { byId, copyCommand, narrow } from "./dom.ts";
import { lengthen, showList } from "./list.ts";
import { closeRecord, openRecord, openRow, readRecord, rows } from "./open-record.ts";

const ACTIONS: Record<string, (button: HTMLElement) => void> = {
  copy: copyCommand,
  close: closeRecord,
  device: ({ dataset: { key } }) => go({ device: key === address().device ? "" : key, record: "" }),
  untrusted: () => go({ untrusted: address().untrusted ? "" : "1", record: "" }),
  more: () => lengthen({ more: (step().more ?? 0) + 1 }),
  longer: ({ dataset: { line, limit } }) => lengthen({ longer: { ...step().longer, [line!]: Number(limit) } }),
};

function follow(link: HTMLAnchorElement, isByKeyboard: boolean): void {
  const record = link.hash.slice(1);
  if (!record) go({ ...NO_FILTER, list: "", record, ...Object.fromEntries(new URLSearchParams(link.search)) });
  else if (link.dataset.place && !isByKeyboard && !narrow.matches) openRecord(record);
  else readRecord(record);
}

export function onClick(event: MouseEvent): void {
  const target = event.target as Element;
  const button = target.closest<HTMLElement>("[data-action]");
  if (button) return ACTIONS[button.dataset.action!](button);
  const link = target.closest("a");
  const isForNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || link.target || link.pathname !== "/" || isForNewTab) return;
  event.preventDefault();
  follow(link, event.detail === 0);
}

const STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };

/** Focuses a row and opens its record. On a narrow screen the record would cover the list, so it stays closed. */
function moveTo(row: HTMLElement | undefined): void {
  row?.focus();
  if (row && !narrow.matches) openRecord(row.dataset.place!, "stepping");
}

/** Waits for the list first, since the one on the screen may still be that of an earlier search. */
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

/** Undefined when the key is left to the browser. */
function actionForKey(key: string, target: HTMLElement): (() => void) | undefined {
  if (key === "Escape") return () => escape(target.matches("input"));
  if (target.matches("input")) {
    if (key === "Enter") return () => withFirstMatch(({ dataset }) => readRecord(dataset.place!));
    return key === "ArrowDown" ? () => withFirstMatch(moveTo) : undefined;
  }
  if (target.matches("select")) return undefined;
  if (key === "/") return startSearch;
  if (!(key in STEPS) || target.closest("#detail")) return undefined;
  const all = rows();
  return () => moveTo(all[all.indexOf(target.dataset.place ? target : openRow()!) + STEPS[key]]);
}

export function onKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const act = actionForKey(event.key, event.target as HTMLElement);
  if (act) event.preventDefault();
  act?.();
}
