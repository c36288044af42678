// The record beside the list: the one that the address names, or else one that the page picks.
import { address, go, type HistoryStep, isFiltered, step } from "./address.ts";
import { adviceSection } from "./advice-section.ts";
import { adviceOn } from "./advice.ts";
import { ask, currentStatus, latestOnly, ServerUnreachable, type Status } from "./api.ts";
import { closeButton, recordDetail } from "./detail.ts";
import { byId, element, loading, problem, update } from "./dom.ts";
import { lastRecords, waiting } from "./marks.ts";

const detail = byId("detail");

/** The widths at which page.css shows either the list or the record, and not both. */
export const narrow = matchMedia("(max-width: 899px)");

let picked = "";
let drawn = "";

export const rows = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>("#list [data-record]")];

const openId = (): string => address().record || (step().isClosed ? "" : picked);

export function openRow(): HTMLElement | undefined {
  const id = openId();
  return id ? rows().find(({ dataset }) => dataset.record!.startsWith(id)) : undefined;
}

/** The record to show when the reader has opened none. It is never one from an untrusted signer. */
function likeliest(status: Status): string {
  const first = document.querySelector<HTMLElement>("#list [data-record]:not(.untrusted)")?.dataset.record ?? "";
  if (isFiltered(address()) || address().list) return first;
  const ownLine = lastRecords(status.position?.line, status);
  const own = ownLine.find(({ id }) => id === status.position?.record) ?? ownLine[0];
  return (waiting(status)[0] ?? own)?.id ?? first;
}

/** With `keepsReading`, a record that the reader has scrolled or is working in stays. */
export function pickRecord(status: Status, keepsReading = false): void {
  const isBeingRead = !narrow.matches && (detail.scrollTop > 0 || detail.contains(document.activeElement));
  if (!(keepsReading && isBeingRead && picked)) picked = likeliest(status);
  const isWaiting = waiting(status).some(({ id }) => id === picked) && !isFiltered(address()) && !address().list;
  detail.classList.toggle("waiting", isWaiting);
}

export function markOpenRecord(): void {
  document.querySelector("#list [aria-current]")?.removeAttribute("aria-current");
  openRow()?.setAttribute("aria-current", "true");
  document.body.classList.toggle("reading", address().record !== "");
  detail.hidden = openId() === "";
  detail.ariaBusy = String(openId() !== drawn);
}

function draw(record: string, content: HTMLElement): void {
  if (record !== openId()) return;
  update(detail, content);
  if (record !== drawn) detail.scrollTop = 0;
  drawn = record;
  detail.ariaBusy = "false";
}

export const showOpenRecord = latestOnly(async () => {
  const record = openId();
  if (!record) return;
  const planning = ask("api/v1/continuity/plan", { record }).catch((error: Error) => error);
  try {
    const [shown, status] = await Promise.all([ask("api/v1/continuity/show", { record }), currentStatus()]);
    // The plan is slower to come than the record, so the record is drawn first.
    if (record !== drawn) draw(record, recordDetail(shown, status, loading("Checking it against this checkout…")));
    const plan = await planning;
    if (plan instanceof ServerUnreachable) return;
    const advice = plan instanceof Error ? problem(plan) : adviceSection(adviceOn(shown, plan, status));
    draw(record, recordDetail(shown, status, advice));
  } catch (error) {
    if (error instanceof ServerUnreachable && record === drawn) return;
    draw(record, element("article", "", element("p", "byline", closeButton()), problem(error)));
  }
});

export const openRecord = (record: string, gesture?: HistoryStep["gesture"]): void => go({ record }, { gesture });

/** Opens a record and takes the reader to it. */
export function readRecord(record: string): void {
  openRecord(record);
  if (narrow.matches) scrollTo(0, 0);
  detail.focus({ preventScroll: true });
}

export function closeRecord(): void {
  const row = openRow();
  go({ record: "" }, { isClosed: true });
  (row ?? rows()[0])?.focus();
}
