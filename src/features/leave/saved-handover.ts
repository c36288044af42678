// Finds the saved handover to publish. It must have been written in this checkout, since the last resume.
import { Failure } from "../../core/failure.ts";
import { numbered } from "../../core/handover/typed-text.ts";
import { type Checkout, DETACHED } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import type { ContinuityState } from "../../workspace/state/continuity.ts";
import { isCarried, type Note, notesOnBranch, readNote } from "../../workspace/state/notes.ts";
import { NoteTrust } from "../../workspace/trust/resumed-words.ts";
import { WithdrawnWords } from "../../workspace/trust/withdrawn-words.ts";
import type { Written } from "../notes/fit.ts";

const WRITE_ONE = "Write a new one with majordomus handover.";

/** The latest handover on the branch, when this checkout wrote it and has not published it. */
export function unpublishedHandover(checkout: Checkout, { published }: ContinuityState): Note | undefined {
  const [latest] = notesOnBranch(checkout, "handover");
  return latest && !isCarried(latest) && published?.[checkout.branch ?? DETACHED] !== latest.name ? latest : undefined;
}

function precedesResume(checkout: Checkout, { name, fields }: Note): boolean {
  if (fields.branch !== (checkout.branch ?? DETACHED)) return false;
  for (const note of notesOnBranch(checkout, "handover")) {
    if (note.name === name) break;
    if (isCarried(note)) return true;
  }
  return false;
}

/** `named` is a handover's file name, or its path as a command printed it. */
export function handoverToPublish(checkout: Checkout, named: string | undefined, notice: (text: string) => void): Note {
  const onDamaged = (path: string): void => notice(`warning: ${path} is damaged, and was skipped.`);
  const wanted = named?.split(/[\\/]/).at(-1)?.replace(/(\.md)?$/, ".md");
  const [note] = wanted === undefined
    ? notesOnBranch(checkout, "handover", onDamaged)
    : checkout.state.list("handovers").filter((name) => name === wanted)
      .map((name) => readNote(checkout, "handover", name, onDamaged));
  if (!note) {
    const message = named === undefined
      ? "This checkout has no handover on this branch. Write one with majordomus handover."
      : "This checkout has no handover of that name. Run majordomus handover --list to see them.";
    throw new Failure("missing", "handover_missing", message);
  }
  if (isCarried(note)) {
    const which = named === undefined ? "The latest handover" : "That handover";
    throw new Failure(
      "declined",
      "handover_carried",
      `${which} arrived by a resume, so it is already published. ${WRITE_ONE}`,
    );
  }
  if (named !== undefined && precedesResume(checkout, note)) {
    const cause = "That handover was written before the last resume, so publishing it would undo later work.";
    throw new Failure("declined", "handover_superseded", `${cause} ${WRITE_ONE}`);
  }
  return note;
}

/** The same with its lines. It is refused when it repeats words that were withdrawn, or are no longer trusted. */
export async function savedHandover(env: Environment, named?: string): Promise<Written> {
  const note = handoverToPublish(await env.checkout(), named, env.terminal.notice);
  if ((await WithdrawnWords.read(env)).bars(note)) {
    throw new Failure("declined", "handover_withheld", `That handover holds words that were withdrawn. ${WRITE_ONE}`);
  }
  const { withheld } = await new NoteTrust(env).of(note);
  if (!withheld) return { note, lines: numbered(note.body.replace(/\n$/, "")), notices: [], warnings: [] };
  const message = `That handover repeats another device's, and ${withheld}. Write a new one with majordomus handover.`;
  throw new Failure("declined", "handover_withheld", message);
}
