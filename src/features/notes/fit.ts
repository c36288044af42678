// `--fit` makes a copy of a handover that can be published. The original is kept as it was written.
import { rewritten, withShortHomes } from "../../core/handover/local-paths.ts";
import { cutToFit, dropSections } from "../../core/handover/shorten.ts";
import { describeLines, numbered, textOf, type TypedLine } from "../../core/handover/typed-text.ts";
import { BOUNDS } from "../../core/record/format.ts";
import { byteLength, clip, oneLine } from "../../core/text.ts";
import { homeDirectory } from "../../host/environment.ts";
import { statePath } from "../../host/state-directory.ts";
import { logEvent } from "../../workspace/state/episodes.ts";
import { copyNote, type Note } from "../../workspace/state/notes.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { cautionsFor, recordEscaperFor } from "./cautions.ts";
import { makeRelative } from "./save.ts";

/** A saved handover, with the line at which its author typed each line of its body. */
export interface WrittenHandover {
  note: Note;
  /** Its words were given with this command. */
  isNew: boolean;
  lines: TypedLine[];
  /** What was changed on the way, for the author. */
  notices: string[];
  warnings: string[];
}

/** The bytes that a record has for `body`, once its escapes and `spare` are set aside. */
async function roomFor(body: string, workspace: Workspace, spare: number): Promise<number> {
  const escape = await recordEscaperFor(body, workspace);
  return BOUNDS.body - (byteLength(escape(body)) - byteLength(body)) - spare;
}

/**
 * Leaves `spare` bytes of the body free. A line that holds a secret is neither changed nor dropped, so the publication
 * is still refused for it.
 */
export async function fitHandover(written: WrittenHandover, workspace: Workspace, spare = 0): Promise<WrittenHandover> {
  const secrets = (await cautionsFor(written.lines, workspace)).filter(({ code }) => code === "secret");
  const secretLines = new Set(secrets.map(({ line }) => line));
  const isSecret = (line: TypedLine): boolean => secretLines.has(line);
  const relative = makeRelative(written.lines, workspace, isSecret);
  const short = rewritten(relative.lines, (text) => withShortHomes(text, homeDirectory(workspace.variables)), isSecret);
  const room = await roomFor(textOf(short.lines), workspace, spare);
  const { lines, dropped } = dropSections(short.lines, room, isSecret);
  const changes = [
    ...relative.notices,
    ...short.changed.length > 0 ? [`Home paths are written as ~/... (${describeLines(short.changed)}).`] : [],
    ...dropped.map(({ title, at }) =>
      `Left out the section ${JSON.stringify(clip(oneLine(title), 60))} (${describeLines([short.lines[at]])}).`
    ),
  ];
  if (changes.length === 0) return written;
  const note = copyNote(workspace, written.note, workspace.now(), textOf(lines));
  const task = note.fields.task_id === "none" ? undefined : String(note.fields.task_id);
  logEvent(workspace, { event: "task.handed_over", task_id: task, handover_path: statePath(note.file), closed: false });
  return {
    ...written,
    note,
    lines,
    notices: [...written.notices, ...changes, `The text as written stays in ${written.note.path}.`],
  };
}

/**
 * For a handover that nobody is there to shorten. Only the record is cut, and the saved file stays whole. One that
 * holds a secret is left as it is, since a cut could hide the secret from screening.
 */
export async function fitUnattended(
  written: WrittenHandover,
  workspace: Workspace,
  spare: number,
): Promise<WrittenHandover> {
  const { note } = written;
  const room = await roomFor(note.body, workspace, spare);
  if (byteLength(note.body) <= room) return written;
  if ((await cautionsFor(written.lines, workspace)).some(({ code }) => code === "secret")) return written;
  const body = cutToFit(note.body, room);
  const notices = [...written.notices, `The handover was cut to fit a record. It stays whole in ${note.path}.`];
  return { ...written, note: { ...note, body }, lines: numbered(body.replace(/\n$/, "")), notices };
}
