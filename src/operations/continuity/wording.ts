// Records, stores and diagnostics for a person. A long list is cut, and says by how much.
import type { StoreState } from "../../core/lineage/exchange.ts";
import type { Diagnostic } from "../../core/record/diagnostic.ts";
import type { RecordView } from "../../core/record/view.ts";
import { clip, count, oneLine, short } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import type { Paint } from "../operation.ts";
import type { StoreView } from "./views.ts";

const LISTED = 10;

export const NO_RECORD = "The store holds no record. Run majordomus leave, or majordomus continuity sync.";

/** A heading and its indented rows. Nothing when there are none. */
export function listing<T>(heading: string, items: T[], row: (item: T) => string, most = LISTED): string[] {
  if (items.length === 0) return [];
  const rest = items.length > most ? [`and ${items.length - most} more (--json lists all)`] : [];
  return [heading, ...[...items.slice(0, most).map(row), ...rest].map((line) => `  ${line}`)];
}

export const labelOf = ({ device }: RecordView): string => clip(oneLine(device.label), 40);

export function recordRow(record: RecordView, paint: Paint): string {
  const { id, branch, age_minutes, trust, task, objective } = record;
  const about = trust === "untrusted" ? paint("red", "untrusted") : clip(oneLine(task ?? objective ?? ""), 60);
  const place = branch === undefined ? "detached" : clip(oneLine(branch), 40);
  return `${paint("yellow", short(id))}  ${labelOf(record)}  ${place}  ${describeAge(age_minutes)}  ${about}`.trimEnd();
}

export const tally = ({ records, refused, untrusted }: Record<"records" | "refused" | "untrusted", number>): string =>
  `${count(records, "record")} admitted, ${refused} refused, ${untrusted} untrusted`;

export const errorsFirst = (diagnostics: Diagnostic[]): Diagnostic[] =>
  diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity));

export const finding = ({ code, path, message }: Diagnostic): string =>
  `${code}${path === undefined ? "" : ` ${clip(oneLine(path), 80)}`}: ${oneLine(message)}`;

export function diagnosticRows(diagnostics: Diagnostic[], paint: Paint, most?: number): string[] {
  const row = (found: Diagnostic): string =>
    `${paint(found.severity === "error" ? "red" : "yellow", found.severity)} ${finding(found)}`;
  return listing(`${count(diagnostics.length, "finding")}:`, errorsFirst(diagnostics), row, most);
}

export function storeSentence({ records, refused, remote, sync }: StoreView): string {
  const states: Record<StoreState, string> = {
    no_remote: "no remote",
    empty: `nothing seen on ${remote} either`,
    never_synced: `not yet on ${remote}`,
    in_sync: `in sync with ${remote}`,
    pending: `some not yet on ${remote}`,
    behind: `${remote} has more`,
    diverged: `both this clone and ${remote} have more`,
  };
  return `${count(records, "record")}, ${refused > 0 ? `${refused} refused, ` : ""}${states[sync]}`;
}

/** Commands are never cut. */
export const nextRows = (commands: string[]): string[] => listing("Next:", commands, (command) => command, Infinity);
