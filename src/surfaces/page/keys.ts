import { choose, chosenRow, rows } from "./choice.ts";
import { byId } from "./dom.ts";

const STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };

function go(row: HTMLElement | undefined): void {
  row?.focus();
  if (row) choose(row.dataset.record!);
}

/** What a key does where it was pressed. Nothing leaves it to the browser. */
function action(key: string, target: HTMLElement): (() => void) | undefined {
  if (target.matches("input")) return key === "ArrowDown" || key === "Enter" ? () => go(rows()[0]) : undefined;
  if (target.matches("select")) return undefined;
  if (key === "/") return () => byId("grep").focus();
  if (key === "Escape") return () => (chosenRow() ?? rows()[0])?.focus();
  const isRow = target.matches(".record");
  if (key === "Enter" && isRow) {
    return () => {
      go(target);
      byId("detail").focus();
    };
  }
  if (!(key in STEPS) || target.closest("#detail")) return undefined;
  const all = rows();
  return () => go(all[all.indexOf(isRow ? target : chosenRow()!) + STEPS[key]]);
}

export function onKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const act = action(event.key, event.target as HTMLElement);
  if (act) event.preventDefault();
  act?.();
}
