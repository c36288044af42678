// The page's script. scripts/bundle builds it into assets.generated.ts.
import type { LogLine } from "../../operations/views/selection.ts";
import { ask, latestOnly, type Status } from "./api.ts";
import { choose, chosen, markChoice, reveal, rows } from "./choice.ts";
import { commands } from "./detail.ts";
import { button, byId, counted, element, fill, problem } from "./dom.ts";
import { Filter } from "./filter.ts";
import { onKey } from "./keys.ts";
import { lineCard, MOST_ROWS } from "./lines.ts";
import { findings, standing } from "./standing.ts";

/** The page holds only what is in view or has been asked for, so its size does not follow the store's. */
const FIRST = { lines: 20, limit: 6 };
const GROWTH = 5;

const list = byId("lines");
let lines = FIRST.lines;
let known: string | undefined;

const filter = new Filter(() => {
  lines = FIRST.lines;
  showLines();
});

async function extend({ records }: LogLine, card: HTMLElement): Promise<void> {
  const limit = Math.min(MOST_ROWS, records.length * GROWTH);
  try {
    const [line] = (await ask("log", { ...filter.input, record: records[0].id, limit })).lines;
    const longer = lineCard(line, extend);
    card.replaceWith(longer);
    markChoice();
    const firstNew = line.records.findIndex(({ id }, at) => id !== records[at]?.id);
    longer.querySelectorAll<HTMLElement>(".record")[firstNew]?.focus();
  } catch (error) {
    card.append(problem(error));
  }
}

async function moreLines(): Promise<void> {
  const before = lines;
  lines += 2 * FIRST.lines;
  await showLines();
  list.querySelectorAll(".line")[before]?.querySelector("button")?.focus();
}

function nothing(): HTMLElement {
  if (filter.isSet) return element("div", "empty", "No record matches.");
  const advice = element("p", "", "Hand over your work, or fetch what other devices have left:");
  return element("div", "empty", advice, commands(["majordomus leave", "majordomus continuity sync"]));
}

const showLines = latestOnly(async (isOvertaken) => {
  list.ariaBusy = "true";
  try {
    const log = await ask("log", { ...filter.input, limit: FIRST.limit, lines });
    if (isOvertaken()) return;
    const more = log.more_lines > 0 && button("more", moreLines, counted(log.more_lines, "more line"));
    fill(list, log.matched === 0 ? nothing() : log.lines.map((line) => lineCard(line, extend)), more);
    fill(byId("tally"), `${counted(log.matched, "record")} in ${counted(log.lines.length + log.more_lines, "line")}`);
    filter.offer(log.lines.flatMap(({ records }) => records));
  } catch (error) {
    fill(list, problem(error));
  }
  list.ariaBusy = "false";
  markChoice();
});

function likeliest({ resumable, position }: Status): string {
  return resumable.find(({ trust }) => trust !== "untrusted")?.id ?? position?.record ?? rows()[0]?.dataset.record
    ?? "";
}

/** The list is drawn again only when something has moved, so that coming back to the page keeps one's place. */
const refresh = latestOnly(async () => {
  const listing = known === undefined ? showLines() : undefined;
  try {
    const status = await ask("status");
    fill(byId("standing"), standing(status));
    const now = JSON.stringify([status.store, status.position, status.lines.map(({ heads }) => heads[0].trust)]);
    if (now !== known) {
      fill(byId("findings"), findings(status));
      await (listing ?? showLines());
      filter.offer(status.lines.flatMap(({ heads }) => heads));
    }
    known = now;
    choose(chosen() || likeliest(status));
  } catch (error) {
    fill(byId("standing"), element("h1", "", "The store cannot be read"), problem(error));
  }
});

list.onclick = ({ target }) => {
  const record = (target as Element).closest<HTMLElement>(".record")?.dataset.record;
  if (!record) return;
  choose(record);
  reveal();
};
document.onkeydown = onKey;
document.onvisibilitychange = () => document.hidden || refresh();
addEventListener("hashchange", () => choose(chosen()));
refresh();
