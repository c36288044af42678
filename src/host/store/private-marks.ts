// Remembers which branches are private, and which decisions, questions and tasks have travelled privately, so that no
// public record takes them up later. Every worktree shares the file. It holds digests, and none of the text.
import { Failure } from "../../core/failure.ts";
import { oneLine } from "../../core/text.ts";
import { appendText, readText } from "../files.ts";
import type { Repository } from "../git/repository.ts";
import { shortDigest } from "../secret-traces.ts";
import { privateMarksPath } from "./private-file.ts";

/** `opened` is a branch and a task whose owner made them public. */
export type Marked = "branch" | "opened" | "decision" | "question" | "task";

const markOf = (kind: Marked, text: string): string => shortDigest(`${kind} ${oneLine(text)}`, 32);

export class PrivateMarks {
  readonly #path: string;
  readonly #marks = new Set<string>();

  /** A line adds a mark, and one that starts with `-` takes it back. */
  constructor(repository: Repository) {
    this.#path = privateMarksPath(repository);
    const text = readText(this.#path);
    if (text === "" || text?.includes("\0")) {
      const cause = `${this.#path} is damaged, so it is not known what has to stay private.`;
      throw new Failure(
        "internal",
        "state_damaged",
        `${cause} Restore it, or remove it and pass --private from now on.`,
      );
    }
    for (const [, isTakenBack, mark] of text?.matchAll(/^(-?)([0-9a-f]{32})$/gm) ?? []) {
      if (isTakenBack) this.#marks.delete(mark);
      else this.#marks.add(mark);
    }
  }

  get isEmpty(): boolean {
    return this.#marks.size === 0;
  }

  has(kind: Marked, text: string): boolean {
    return !this.isEmpty && this.#marks.has(markOf(kind, text));
  }

  add(items: [Marked, string][]): void {
    const fresh = [...new Set(items.map((item) => markOf(...item)))].filter((mark) => !this.#marks.has(mark));
    for (const mark of fresh) this.#marks.add(mark);
    if (fresh.length > 0) appendText(this.#path, `${fresh.join("\n")}\n`);
  }

  remove(kind: Marked, text: string): void {
    if (this.#marks.delete(markOf(kind, text))) appendText(this.#path, `-${markOf(kind, text)}\n`);
  }
}
