// The record beside the list: the one that the address names, or else one that the page picks.
import { address, type Gesture, go, isFiltered, splitPlace, step } from "./address.ts";
import { ask, currentStatus, latestOnly, ServerUnreachable, type Status } from "./api.ts";
import { closeButton, recordDetail } from "./detail.ts";
import { byId, element, loading, narrow, problem, update } from "./dom.ts";
import { standingSection } from "./standing.ts";

const detail = byId("detail");

let picked = "";
/** The id of the record that is drawn, and the place in it that the reader has been taken to. */
let drawn = "";
let revealed = "";

export const rows = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>("#list [data-place]")];

/** On a narrow screen the picked record is a card above the search box, which would jump if that came and went. */
const openPlace = (): string => address().record || (step().isClosed && !narrow.matches ? "" : picked);

const openId = (): string => splitPlace(openPlace()).id;

/** The row of the open decision or question, or else that of its record. */
export function openRow(): HTMLElement | undefined {
  const { id, part } = splitPlace(openPlace());
  const ofRecord = id ? rows().filter(({ dataset }) => dataset.record!.startsWith(id)) : [];
  const withPart = (wanted?: string): HTMLElement | undefined =>
    ofRecord.find(({ dataset }) => splitPlace(dataset.place!).part === wanted);
  return withPart(part) ?? withPart(undefined);
}

/** The work that the headline speaks of, if there is something to do about it. */
function pressing({ standing: { current, waiting, choices: [first] } }: Status): string | undefined {
  const trusted = [waiting, current ?? []].flat().filter(({ whose }) => whose !== "untrusted");
  return trusted.find(({ choices }) => first && choices[0]?.command === first.command)?.record;
}

/** The record to show when the reader has opened none. It is never one from an untrusted signer. */
function likeliest(status: Status): string {
  if (narrow.matches) return pressing(status) ?? "";
  const placeOf = (row: string): string | undefined =>
    document.querySelector<HTMLElement>(`#list ${row}:not(.untrusted)`)?.dataset.place;
  // The first row of the reader's own line may be a colleague's record that continues it.
  const own = placeOf("[data-kind=mine] .head:not(.apart)");
  const first = placeOf("[data-place]") ?? "";
  if (isFiltered(address()) || address().list) return own ?? first;
  return pressing(status) ?? own ?? status.standing.handed_to_me?.[0].record ?? first;
}

export function pickRecord(status: Status): void {
  picked = likeliest(status);
}

/** For when the store may have changed. A record that is shown in full stays, since someone may be reading it. */
export function pickUnlessReading(status: Status): void {
  if (!picked || narrow.matches) pickRecord(status);
}

export function markOpenRecord(): void {
  document.querySelector("#list [aria-current]")?.removeAttribute("aria-current");
  if (address().record || !narrow.matches) openRow()?.setAttribute("aria-current", "true");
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

/** Marks the decision or question that is open. It is unfolded and scrolled to once, and then left to the reader. */
function revealPart(): void {
  const place = openPlace();
  const { id, part } = splitPlace(place);
  if (id !== drawn) return;
  const found = [...detail.querySelectorAll("details")].find(({ dataset }) => dataset.key === part);
  found?.setAttribute("aria-current", "true");
  if (found && place !== revealed) {
    found.open = true;
    const below = found.getBoundingClientRect().top - detail.getBoundingClientRect().top;
    if (narrow.matches) found.scrollIntoView({ block: "center" });
    else detail.scrollTop += below - detail.clientHeight / 4;
  }
  revealed = place;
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
    const standing = plan instanceof Error
      ? problem(plan)
      : plan.standing && standingSection(plan.standing, shown.record, status);
    draw(record, recordDetail(shown, status, standing));
    revealPart();
  } catch (error) {
    if (error instanceof ServerUnreachable && record === drawn) return;
    draw(record, element("article", "", element("p", "byline", closeButton()), problem(error)));
  }
});

export const openRecord = (place: string, gesture?: Gesture): void => go({ record: place }, {}, gesture);

/** Opens a record and takes the reader to it. */
export function readRecord(place: string): void {
  openRecord(place);
  if (narrow.matches) scrollTo(0, 0);
  detail.focus({ preventScroll: true });
}

export function closeRecord(): void {
  const row = openRow();
  go({ record: "" }, { isClosed: true });
  (row ?? rows()[0])?.focus();
}
