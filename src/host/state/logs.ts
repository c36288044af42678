import { Failure } from "../../core/failure.ts";
import type { EventType } from "../../core/state/ledger.ts";
import { NOT_UTF8 } from "../../core/text.ts";
import { type StateDirectory, statePath } from "./directory.ts";
import { hasEntryOfType } from "./ledger.ts";

/**
 * The decisions or the questions as text. A file that a power cut has blanked must not pass for one with no entries.
 * `event` is what the ledger calls an entry being added.
 */
export function readMarkdownLog(state: StateDirectory, name: string, event: EventType): string {
  const text = state.read(name);
  const isEmptied = text === "" && hasEntryOfType(state, event);
  if (!isEmptied && !text?.includes("\0")) return text ?? "";
  const cause = isEmptied ? "the file is empty, although entries were added to it" : NOT_UTF8;
  const remedy = `Mend it, or move it away to start afresh. majordomus history --event ${
    event.split(".")[0]
  } lists what was added.`;
  throw new Failure("internal", "state_damaged", `${statePath(name)}: ${cause}. ${remedy}`);
}
