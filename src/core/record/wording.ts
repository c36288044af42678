// Records, stores and diagnostics as text for a person. A long list is cut, and says by how much.
import { describePrivate } from "../codec/content.ts";
import { deviceName } from "../device-name.ts";
import type { StoreState } from "../lineage/exchange.ts";
import type { StoreView } from "../lineage/views.ts";
import { clip, count, firstOf, oneLine, type Paint, short } from "../text.ts";
import { describeAge } from "../time.ts";
import type { Diagnostic } from "./diagnostic.ts";
import type { RecordView } from "./view.ts";

const LISTED = 10;
const MOST_WAITING = 5;

export const NO_RECORD = "The store holds no record. Run majordomus leave, or majordomus continuity sync.";

/** A heading and its indented rows. Nothing when there are none. */
export function listing<T>(heading: string, items: T[], row: (item: T) => string, most = LISTED): string[] {
  if (items.length === 0) return [];
  const rest = items.length > most ? [`and ${items.length - most} more (--json lists all)`] : [];
  return [heading, ...[...items.slice(0, most).map(row), ...rest].map((line) => `  ${line}`)];
}

/** A teammate's device goes under the name that the teammate was paired with. */
export function signerName(label: string, person?: string): string {
  const device = clip(oneLine(deviceName(label)), 40);
  return person === undefined ? device : `${clip(oneLine(person), 24)} (${device})`;
}

export const labelOf = ({ device, person }: RecordView): string => signerName(device.label, person);

/** A private record hides its branch and its commit from a device that cannot read it. */
export const isHidden = ({ private_for, branch, head }: RecordView): boolean => !!private_for && !branch && !head;

export const branchOf = (record: RecordView): string =>
  oneLine(record.branch ?? (isHidden(record) ? "(hidden)" : "detached"));

export function recordRow(record: RecordView, paint: Paint): string {
  const { id, age_minutes, trust, task, objective, private_for } = record;
  const text = [task ?? objective, private_for && `(${describePrivate(private_for)})`];
  const about = trust === "untrusted"
    ? paint("red", "untrusted")
    : text.flatMap((part) => part ? clip(oneLine(part), 60) : []).join(" ");
  const place = clip(branchOf(record), 40);
  return `${paint("yellow", short(id))}  ${labelOf(record)}  ${place}  ${describeAge(age_minutes)}  ${about}`.trimEnd();
}

export function tally(
  { records, saves, refused, untrusted }: Record<"records" | "saves" | "refused" | "untrusted", number>,
): string {
  const beside = saves > 0 ? ` and ${count(saves, "autosave")}` : "";
  return `${count(records, "record")}${beside} admitted, ${refused} refused, ${untrusted} untrusted`;
}

export const errorsFirst = (diagnostics: Diagnostic[]): Diagnostic[] =>
  diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity));

export const describeDiagnostic = ({ code, path, message }: Diagnostic): string =>
  `${code}${path === undefined ? "" : ` ${clip(oneLine(path), 80)}`}: ${oneLine(message)}`;

export function diagnosticRows(diagnostics: Diagnostic[], paint: Paint, most?: number): string[] {
  const row = (found: Diagnostic): string =>
    `${paint(found.severity === "error" ? "red" : "yellow", found.severity)} ${describeDiagnostic(found)}`;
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

export const NO_CHECKPOINT = "This branch has no checkpoint. Write one with majordomus checkpoint.";

/** What waits from other devices. `total` may count more than `records` holds. */
export function waitingRows(records: RecordView[], total: number, paint: Paint): string[] {
  if (records.length === 0) return [];
  const [first] = records;
  const from = first.this_device ? "another checkout on this machine" : labelOf(first);
  const heading = total === 1
    ? `Work from ${from} is waiting:`
    : `${total} handovers are waiting:`;
  const rows = firstOf(records.slice(0, MOST_WAITING).map((record) => recordRow(record, paint)), MOST_WAITING, total);
  return [paint("bold", heading), ...rows.map((row) => `  ${row}`)];
}
