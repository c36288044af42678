// A record as a row of a list.
import { oneLine } from "../../core/text.ts";
import type { Status } from "./api.ts";
import { deviceName } from "./devices.ts";
import { type Child, element } from "./dom.ts";
import { age, badgesOf, branchName, type Marked } from "./marks.ts";

/** Tab goes from card to card, and the arrow keys from row to row. */
export function rowLink(record: Marked, className: string, isFirst: boolean): Record<string, string | number> {
  const classes = [className, record.end, record.trust === "untrusted" && "untrusted"].filter(Boolean);
  return { class: classes.join(" "), href: `#${record.id}`, "data-record": record.id, tabindex: isFirst ? 0 : -1 };
}

/** `slice` is the row's part of the graph. A search result has none, and no card to name its task, so it names that. */
export function recordListItem(
  record: Marked & { excerpt?: string },
  status: Status,
  isFirst: boolean,
  slice?: SVGElement,
): HTMLElement {
  const { id, excerpt, trust, task } = record;
  const absent = trust === "untrusted"
    ? "Open it to read what it says"
    : record.private_for
    ? "Encrypted"
    : "No next action";
  const about = !slice && task ? element("bdi", "task", oneLine(task)) : undefined;
  const link = element(
    "a",
    rowLink(record, "record", isFirst),
    slice,
    element("span", { class: excerpt ? "excerpt" : "excerpt absent", dir: "auto" }, oneLine(excerpt ?? absent)),
    element("span", "badges", badgesOf(record, status)),
    element("span", "facts", deviceName(record), branchName(record), about, element("code", "", id.slice(0, 7))),
    age(record),
  );
  return element("li", { "data-key": id }, link);
}

export interface List {
  content: Child;
  /** What a longer list would add. */
  rest: string | false;
  tally: string;
}
