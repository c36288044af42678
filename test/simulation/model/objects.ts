// The git objects of every repository in a story, read by one process. An object never changes, so each is read once.
import { Buffer } from "node:buffer";
import { execFileSync, spawn } from "node:child_process";
import { closeSync, mkdirSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { openPipe } from "../../support/warm-command.ts";
import { union, wordsIn } from "./words.ts";

const remembered = (work) => {
  const known = new Map();
  return (id) => known.get(id) ?? known.set(id, work(id)).get(id);
};

export class Objects {
  #options;
  #ends;

  /** `folder` becomes a repository that borrows the objects of all the `repositories`. */
  constructor(folder, repositories) {
    for (const part of ["refs", "objects/info", "objects/pack"]) mkdirSync(join(folder, part), { recursive: true });
    writeFileSync(join(folder, "HEAD"), "ref: refs/heads/main\n");
    writeFileSync(join(folder, "objects/info/alternates"), repositories.map((path) => `${path}/objects\n`).join(""));
    this.#options = { env: { PATH: process.env.PATH, GIT_DIR: folder } };
    const [requests, answers] = ["requests", "answers"].map((name) => openPipe(join(folder, name)));
    const stdio = [requests.reader, answers.writer, "ignore"];
    spawn("git", ["cat-file", "--batch"], { ...this.#options, stdio }).unref();
    for (const end of [requests.reader, answers.writer]) closeSync(end);
    this.#ends = { requests: requests.writer, answers: answers.reader };
  }

  close() {
    for (const end of Object.values(this.#ends)) closeSync(end);
  }

  bytes = remembered((id) => {
    writeFileSync(this.#ends.requests, `${id}\n`);
    const space = Buffer.allocUnsafe(65_536);
    for (let answer = Buffer.alloc(0);;) {
      answer = Buffer.concat([answer, space.subarray(0, readSync(this.#ends.answers, space))]);
      const start = answer.indexOf("\n") + 1;
      const size = Number(answer.toString("latin1", 0, start).split(" ")[2]);
      if (Number.isNaN(size)) throw new Error(`No repository has the object ${id}.`);
      if (answer.length > start + size) return answer.subarray(start, start + size);
    }
  });

  text = (id) => this.bytes(id).toString("latin1");

  commit = remembered((id) => {
    const text = this.text(id);
    const parents = [...text.matchAll(/^parent (\w+)$/gm)].map(([, parent]) => parent);
    return { tree: text.slice(5, 45), parents, text };
  });

  #tree = remembered((id) =>
    [...this.text(id).matchAll(/(\d+) ([^\0]+)\0(.{20})/gs)].flatMap(([, mode, name, raw]) => {
      const child = Buffer.from(raw, "latin1").toString("hex");
      return mode === "40000" ? this.#tree(child).map(([path, blob]) => [`${name}/${path}`, blob]) : [[name, child]];
    })
  );

  /** A commit's files, as `[path, blob]`. */
  files = (commit) => this.#tree(this.commit(commit).tree);

  /** The commit and all before it. */
  history = remembered((id) => union([id], ...this.commit(id).parents.map(this.history)));

  wordsOfBlob = remembered((id) => wordsIn(this.text(id)));

  wordsOfFiles = remembered((commit) =>
    union(...this.files(commit).flatMap(([path, blob]) => [wordsIn(path), this.wordsOfBlob(blob)]))
  );

  /** The words of the messages, file names and files of a commit and all before it. */
  wordsOfHistory = remembered((id) => {
    const { text, parents } = this.commit(id);
    return union(wordsIn(text), this.wordsOfFiles(id), ...parents.map(this.wordsOfHistory));
  });

  /** Adds the objects of a git bundle, and gives its tip. */
  unbundle(bundle) {
    const end = bundle.indexOf("\n\n");
    execFileSync("git", ["index-pack", "--stdin", "--fix-thin"], { ...this.#options, input: bundle.subarray(end + 2) });
    return /^(\w+) refs\//m.exec(bundle.toString("latin1", 0, end))[1];
  }
}
