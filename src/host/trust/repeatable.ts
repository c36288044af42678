import { isEnding, type Note } from "../state/notes.ts";
import type { NoteTrust } from "./notes.ts";
import type { WithdrawnWords } from "./withdrawn-words.ts";

/** Whether a new handover may take words from this one: its work goes on, it stands, and its author still counts. */
export async function mayRepeat(note: Note, withdrawn: WithdrawnWords, trust: NoteTrust): Promise<boolean> {
  return !isEnding(note) && !withdrawn.hasNote(note) && !(await trust.of(note)).withheld;
}
