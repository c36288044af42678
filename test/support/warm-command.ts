// Runs command lines in one long-lived process, so that a test file loads and compiles the product once.
//
// It is a process and not a thread because Node copies its page tables for each git that it starts. That costs as much
// as git itself in a process that also holds a test and its TypeScript loader.
import { Buffer } from "node:buffer";
import { execFileSync, spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { receive, send } from "./messages.js";
import { ROOT } from "./shared.ts";

/** Node's own pipes to a child never block, and a test waits for each answer. So these are named pipes. */
export function openPipe(path) {
  execFileSync("mkfifo", [path]);
  // Opening one end waits for the other, unless something already holds both.
  const both = openSync(path, "r+");
  const ends = { reader: openSync(path, "r"), writer: openSync(path, "w") };
  closeSync(both);
  return ends;
}

function start(folder, { wrapper, flags = [] }) {
  const [requests, answers] = ["requests", "answers"].map((name) => openPipe(join(folder, name)));
  const stdio = ["ignore", "ignore", "inherit", requests.reader, answers.writer];
  const words = [...flags, join(ROOT, "test/support/warm-process.js"), ...wrapper ? [wrapper] : []];
  spawn(process.execPath, words, { stdio, env: {} }).unref();
  for (const end of [requests.reader, answers.writer]) closeSync(end);
  return { requests: requests.writer, answers: answers.reader };
}

export class ProcessEnded extends Error {}

export class WarmCommand {
  #pipes;

  /** `wrapper` is the path of a module whose `runCommandLine` stands in for the built one, and `flags` are Node's. */
  constructor(temporaryFolder, options = {}) {
    this.options = options;
    this.temporaryFolder = temporaryFolder;
  }

  /** Gives `{status, stdout, stderr}`. */
  run({ input, ...request }) {
    this.#pipes ??= start(this.temporaryFolder(), this.options);
    send(this.#pipes.requests, { ...request, input: Buffer.from(input).toString("base64") });
    const answer = receive(this.#pipes.answers);
    if (answer) return answer;
    for (const end of Object.values(this.#pipes)) closeSync(end);
    this.#pipes = undefined;
    throw new ProcessEnded(`majordomus ${request.words.join(" ")} ended its process. Standard error says why.`);
  }
}
