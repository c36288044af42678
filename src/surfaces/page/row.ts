// What the rows of every list have in common.
import { splitPlace } from "./address.ts";
import type { Child } from "./dom.ts";

/** Tab goes from card to card, and the arrow keys from row to row. */
export function rowLink(
  place: string,
  classes: (string | false | undefined)[],
  isFirst: boolean,
): Record<string, string | number> {
  return {
    class: classes.filter(Boolean).join(" "),
    href: `#${place}`,
    "data-record": splitPlace(place).id,
    "data-place": place,
    tabindex: isFirst ? 0 : -1,
  };
}

export interface List {
  content: Child;
  /** What a longer list would add. */
  rest: string | false;
  tally: string;
}
