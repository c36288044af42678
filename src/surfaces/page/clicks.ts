// What a click does: a button names its action, and a link within the page changes the address without a reload.
import { address, go, NO_FILTER, step } from "./address.ts";
import { copyCommand } from "./command.ts";
import { lengthen } from "./list.ts";
import { closeRecord, narrow, openRecord, readRecord } from "./open-record.ts";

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
  else if (link.dataset.record && !isByKeyboard && !narrow.matches) openRecord(record);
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
