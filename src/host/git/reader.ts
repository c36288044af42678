// Reads git's objects through one `git cat-file --batch-command`, so that a read costs no process of its own.
import { Buffer } from "node:buffer";
import type { ChildProcessWithoutNullStreams } from "node:child_process";

export interface ObjectInfo {
  oid: string;
  type: string;
  size: number;
}

export interface GitObject extends ObjectInfo {
  /** Absent when it was not asked for, or is over the size that the caller allows. */
  content?: Buffer;
}

/** An object, or git's line for a name that gives none, such as `<name> missing`. */
export type BatchAnswer = GitObject | string;

const HEADER = /^([0-9a-f]{40,64}) (blob|tree|commit|tag) (\d+)$/;

/** Cuts the output of `git cat-file --batch`, in its default format, into answers. */
export class BatchParser {
  readonly #hasContent: () => boolean;
  #header = "";
  /** The object whose content is arriving, the parts of it so far, and the bytes to come with the closing line feed. */
  #current?: GitObject;
  #parts: Buffer[] = [];
  #lacking = 0;

  /** `hasContent` is called once for each answer, in order, and says whether content was asked for. */
  constructor(hasContent = (): boolean => true) {
    this.#hasContent = hasContent;
  }

  /** The answers that this chunk completes. Content is copied only when it spans chunks. */
  take(chunk: Buffer): BatchAnswer[] {
    const answers: BatchAnswer[] = [];
    for (let at = 0; at < chunk.length;) {
      at = this.#current ? this.#takeContent(chunk, at, answers) : this.#takeHeader(chunk, at, answers);
    }
    return answers;
  }

  #takeHeader(chunk: Buffer, at: number, answers: BatchAnswer[]): number {
    const end = chunk.indexOf(10, at);
    this.#header += chunk.toString("latin1", at, end < 0 ? chunk.length : end);
    if (end < 0) return chunk.length;

    const hasContent = this.#hasContent();
    const found = HEADER.exec(this.#header);
    const object = found && { oid: found[1], type: found[2], size: Number(found[3]) };
    if (object && hasContent) {
      this.#current = object;
      this.#lacking = object.size + 1;
    } else {
      answers.push(object ?? this.#header);
    }
    this.#header = "";
    return end + 1;
  }

  #takeContent(chunk: Buffer, at: number, answers: BatchAnswer[]): number {
    const end = Math.min(at + this.#lacking, chunk.length);
    this.#lacking -= end - at;
    if (this.#lacking > 0) {
      this.#parts.push(chunk.subarray(at, end));
      return end;
    }
    const last = chunk.subarray(at, end - 1);
    this.#current!.content = this.#parts.length > 0 ? Buffer.concat([...this.#parts.splice(0), last]) : last;
    answers.push(this.#current!);
    this.#current = undefined;
    return end;
  }
}

export interface StartedReader {
  child: ChildProcessWithoutNullStreams;
  /** Resolves when git has ended, with the error to give to a request that it left unanswered. */
  ended: Promise<unknown>;
}

interface Request {
  command: "info" | "contents";
  name: string;
  isRetry?: boolean;
  resolve(answer: BatchAnswer): void;
  reject(error: unknown): void;
}

/** One running `cat-file`, and the requests that it has yet to answer. */
class ReaderProcess {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #waiting: Request[] = [];
  #hasAnswered = false;

  constructor(
    { child, ended }: StartedReader,
    onEnd: (unanswered: Request[], error: unknown, hasAnswered: boolean) => void,
  ) {
    this.#child = child;
    // The parser runs ahead of `#waiting` by the answers of one chunk.
    let ahead = 0;
    const parser = new BatchParser(() => this.#waiting[ahead++]?.command === "contents");
    child.stdout.on("data", (chunk: Buffer) => {
      const answers = parser.take(chunk);
      ahead -= answers.length;
      this.#hasAnswered ||= answers.length > 0;
      this.#waiting.splice(0, answers.length).forEach((request, at) => request.resolve(answers[at]));
      if (this.#waiting.length === 0) this.#keepProgramAlive(false);
    });
    ended.then((error) => onEnd(this.#waiting.splice(0), error, this.#hasAnswered));
  }

  send(request: Request): void {
    if (this.#waiting.push(request) === 1) this.#keepProgramAlive(true);
    this.#child.stdin.write(Buffer.from(`${request.command} ${request.name}\n`, "latin1"));
  }

  /** Git answers what it has been sent, and then exits. */
  end(): void {
    this.#child.stdin.end();
  }

  /** On Node each pipe holds the event loop too. On Deno 1 the pipes have no such methods, and follow the child. */
  #keepProgramAlive(isBusy: boolean): void {
    const { stdin, stdout, stderr } = this.#child;
    for (const handle of [this.#child, stdin, stdout, stderr] as { ref?(): void; unref?(): void }[]) {
      if (isBusy) handle.ref?.();
      else handle.unref?.();
    }
  }
}

/**
 * A name is anything that git takes for an object, such as `<commit>:<path>`, in latin1: a character for each byte.
 * Git looks for new packs and reads refs again at each request, so the reader sees what was added since it started.
 */
export class ObjectReader {
  readonly #start: () => StartedReader;
  #process?: ReaderProcess;

  /** `start` is called at the first request, and at the next after git has ended. */
  constructor(start: () => StartedReader) {
    this.#start = start;
  }

  /** The id, type and size, without reading the content. Undefined when the name gives no object here. */
  async describe(name: string): Promise<ObjectInfo | undefined> {
    return objectIn(await this.#ask("info", name));
  }

  /** Undefined when the name gives no object here. An object over `mostBytes` is not read, and has no `content`. */
  async read(name: string, mostBytes?: number): Promise<GitObject | undefined> {
    if (mostBytes === undefined) return objectIn(await this.#ask("contents", name));
    const info = await this.describe(name);
    return info && info.size <= mostBytes ? this.read(info.oid) : info;
  }

  /** The content of each object, in order. Undefined for one that is missing. */
  contentsOf(names: string[]): Promise<(Buffer | undefined)[]> {
    return Promise.all(names.map(async (name) => (await this.read(name))?.content));
  }

  /** False for a short id that several objects have, for which `describe` gives nothing either. */
  async isMissing(name: string): Promise<boolean> {
    const answer = await this.#ask("info", name);
    return typeof answer === "string" && answer.endsWith(" missing");
  }

  /** Requests that are under way are still answered, and a later one starts git again. */
  close(): void {
    this.#process?.end();
    this.#process = undefined;
  }

  #ask(command: Request["command"], name: string): Promise<BatchAnswer> {
    // Git would cut the name short at one of these, or take the rest for another command.
    if (/[\0\r\n]/.test(name)) return Promise.resolve(`${name} missing`);
    return new Promise((resolve, reject) => this.#send({ command, name, resolve, reject }));
  }

  #send(request: Request): void {
    this.#process ??= this.#startProcess();
    this.#process.send(request);
  }

  /** Git exits at an object that is corrupt. Only that request fails, and a new process takes those behind it. */
  #startProcess(): ReaderProcess {
    const started = new ReaderProcess(this.#start(), ([fatal, ...behind], error, hasAnswered) => {
      if (this.#process === started) this.#process = undefined;
      fatal?.reject(error);
      // A git that fails again before any answer cannot run at all, and is not started once for every request.
      const isHopeless = fatal?.isRetry && !hasAnswered;
      for (const request of behind) {
        if (isHopeless) request.reject(error);
        else this.#send({ ...request, isRetry: true });
      }
    });
    return started;
  }
}

const objectIn = (answer: BatchAnswer): GitObject | undefined => typeof answer === "string" ? undefined : answer;

export interface TreeEntry {
  /** In octal, as the tree has it: a folder's is `40000`. */
  mode: string;
  /** In latin1, since a name need not be UTF-8. */
  name: string;
  oid: string;
}

export const FOLDER_MODE = "40000";

/** Undefined when the object was not read, is no tree, or is malformed. */
export function treeEntries(tree: GitObject | undefined): TreeEntry[] | undefined {
  if (tree?.type !== "tree" || !tree.content) return undefined;
  const { content, oid } = tree;
  const text = content.toString("latin1");
  const entries: TreeEntry[] = [];
  // An entry is `<mode> <name>\0`, and then an id in bytes.
  for (let at = 0; at < text.length;) {
    const space = text.indexOf(" ", at);
    const nul = text.indexOf("\0", at);
    const end = nul + 1 + oid.length / 2;
    if (space < 0 || nul < space || end > text.length) return undefined;
    const mode = text.slice(at, space).replace(/^0/, "");
    entries.push({ mode, name: text.slice(space + 1, nul), oid: content.toString("hex", nul + 1, end) });
    at = end;
  }
  return entries;
}

/** The headers of a commit that say what it builds on. Undefined when the object is no commit. */
export function commitLinks(commit: GitObject | undefined): { tree: string; parents: string[] } | undefined {
  const text = commit?.type === "commit" ? commit.content?.toString("latin1") : undefined;
  const [, tree, parents] = /^tree (\w+)\n((?:parent \w+\n)*)/.exec(text ?? "") ?? [];
  return tree ? { tree, parents: parents.match(/\w{40,}/g) ?? [] } : undefined;
}
