// The chosen record. The URL's fragment names it, so a record can be linked to.
import { ask, latestOnly } from "./api.ts";
import { planSection, recordDetail } from "./detail.ts";
import { byId, element, fill, problem } from "./dom.ts";

const detail = byId("detail");
const home = detail.parentElement!;

/** Where page.css drops the second column. */
const narrow = matchMedia("(max-width: 899px)");

export const chosen = (): string => location.hash.slice(1);
export const rows = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(".record")];
export const chosenRow = (): HTMLElement | undefined => rows().find(({ dataset }) => dataset.record === chosen());

/** Marks the chosen row. On a narrow screen the record goes under its line. */
export function markChoice(): void {
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = chosenRow();
  row?.setAttribute("aria-current", "true");
  if (narrow.matches && row) row.closest(".line")!.after(detail);
  else if (detail.parentElement !== home) home.append(detail);
}
narrow.onchange = markChoice;

const showChoice = latestOnly(async (isOvertaken) => {
  const record = chosen();
  if (!record) return void (detail.hidden = true);
  const planning = ask("plan", { record }).then(planSection, problem);
  const pending = element("section", "plan plain", element("h3", "", "Planning…"));
  const content = await ask("show", { record }).then((shown) => recordDetail(shown, pending), problem);
  if (!isOvertaken()) Object.assign(fill(detail, content), { hidden: false, scrollTop: 0 });
  pending.replaceWith(await planning);
});

export function choose(record: string): void {
  history.replaceState(null, "", `#${record}`);
  markChoice();
  showChoice();
}

/** Brings the record into view, where it is not beside the list. */
export function reveal(): void {
  if (narrow.matches) detail.scrollIntoView({ block: "start" });
}
