// Real clones with their own homes, and the commands that a test runs in them.
import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import * as assert from "uvu/assert";
import { isHeld } from "../../src/host/lock.ts";
import { ROOT } from "./shared.ts";
import { WarmCommand } from "./warm-command.ts";

export const onDeno = "Deno" in globalThis;
export const BUNDLE = join(ROOT, "dist", onDeno ? "majordomus.js" : "majordomus.cjs");

/** The built command, on the runtime that runs the tests. Unless quiet, a slow Deno draws its own progress bar. */
export const COMMAND = [process.execPath, ...onDeno ? ["run", "-qA", "--no-config", "--no-check"] : [], BUNDLE];

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "majordomus-test-")));

/** A watcher ends when its appointment is gone. One that is in a round would write into folders as they are removed. */
function stopWatchers() {
  const search = [scratch, "-name", "objects", "-prune", "-o", "-path", "*/majordomus/watcher/appointed", "-print"];
  const files = spawnSync("find", search, { encoding: "utf8" }).stdout?.split("\n").filter(Boolean) ?? [];
  for (const file of files) rmSync(file, { force: true });
  const isAnyRunning = () => files.some((file) => isHeld(join(dirname(file), "running")));
  for (let tries = 0; tries < 100 && isAnyRunning(); tries++) spawnSync("sleep", ["0.1"]);
}

process.on("exit", () => {
  stopWatchers();
  // Unlike rmSync, this cannot fail the tests when a detached sync is still writing there.
  spawnSync("rm", ["-rf", scratch]);
});

// Git's own template has a dozen sample hooks, which every repository here would write and remove.
const GIT_TEMPLATE = join(scratch, "template");
for (const folder of ["hooks", "info"]) mkdirSync(join(GIT_TEMPLATE, folder), { recursive: true });
writeFileSync(join(GIT_TEMPLATE, "info/exclude"), "# Patterns that only this clone ignores.\n");

// Git detaches its housekeeping after a commit, fetch or push. That would change folders while a test looks at them.
const SYSTEM_GIT_SETTINGS = join(scratch, "gitconfig");
writeFileSync(
  SYSTEM_GIT_SETTINGS,
  `[maintenance]\nautoDetach = false\n[gc]\nautoDetach = false\n[init]\ntemplateDir = ${GIT_TEMPLATE}\n`,
);

export const temporaryFolder = () => mkdtempSync(join(scratch, "w"));

const warmCommand = new WarmCommand(temporaryFolder);

// Deno's files show that the program runs on it, and the benchmarks, which borrow these worlds, time its start.
const isTestFile = /\.test\.\w+$/.test(process.argv[1]);
let startsEveryCommand = onDeno || !isTestFile || Boolean(process.env.TEST_OWN_PROCESSES);

/** From here on, each command of this test file starts the built program, as it does for a user. */
export const useOwnProcesses = () => startsEveryCommand = true;

/** A runtime reads these as it starts, so they take effect only in a new process. */
const START_UP_VARIABLES = ["NODE_OPTIONS", "TZ"];

/** The program's entry answers this hook by itself when there is nothing to do, and the warm process has no entry. */
const isTurnHook = (line) => /^capture session --provider \S+ --event turn$/.test(words(line).join(" "));

export const body = (state = "The parser is done.", next = "Write its tests.", objective = "Ship the importer.") =>
  `# Objective\n${objective}\n\n# Current State\n${state}\n\n# Next Action\n${next}\n`;

const outcome = (status, stdout, stderr) => ({
  status,
  stdout,
  stderr,
  get json() {
    return JSON.parse(stdout);
  },
});

/** A folder on a machine: `dir` is where commands run, `home` holds the machine's key and git settings. */
export class Machine {
  constructor(dir, home) {
    this.dir = dir;
    this.home = home;
    this.command = COMMAND;
    /** Set it to a function that gives a `Date`. Each command asks it once, and sees that time throughout. */
    this.clock = undefined;
    this.env = {
      PATH: process.env.PATH,
      HOME: home,
      USER: "dev",
      GIT_CONFIG_SYSTEM: SYSTEM_GIT_SETTINGS,
      DENO_DIR: join(scratch, "deno"),
      DENO_NO_UPDATE_CHECK: "1",
    };
  }

  /** The same machine in another folder, such as a worktree. */
  at(dir) {
    return Object.assign(new Machine(dir, this.home), { clock: this.clock });
  }

  /** Runs any program. Options: `input`, `env`, `cwd`. */
  exec([program, ...args], { input = "", env = {}, cwd = this.dir } = {}) {
    const options = { cwd, input, env: { ...this.env, ...env }, encoding: "utf8", maxBuffer: 2 ** 30 };
    const { status, stdout, stderr } = spawnSync(program, args, options);
    return outcome(status, stdout, stderr);
  }

  /**
   * Runs a command and gives `{status, stdout, stderr, json}`. A string is split at its spaces. Options: those of
   * `exec`, `now` for the time that this command sees, and `ownProcess` to start the built program for it.
   */
  run(args, { ownProcess = startsEveryCommand || isTurnHook(args), now = this.clock?.(), ...options } = {}) {
    const { input = "", env = {}, cwd = this.dir } = options;
    const variables = { ...this.env, ...env };
    const needsProcess = this.command !== COMMAND || START_UP_VARIABLES.some((name) => variables[name]);
    if (needsProcess || ownProcess && !now) {
      assert.not(now, "A command in a process of its own reads the real clock.");
      return this.exec([...this.command, ...words(args)], options);
    }
    const { status, stdout, stderr } = warmCommand.run({ words: words(args), folder: cwd, variables, input, now });
    return outcome(status, stdout, stderr);
  }

  /** Starts the built program and does not wait. The promise has the process as `child`. */
  start(args, { input = "", env = {}, ...options } = {}) {
    const [program, ...rest] = [...this.command, ...words(args)];
    const child = spawn(program, rest, { cwd: this.dir, env: { ...this.env, ...env }, ...options });
    const said = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => said[stream] += text);
    }
    child.stdin.on("error", () => {});
    if (input !== null) child.stdin.end(input);
    const ended = new Promise((done) => child.on("close", (status) => done(outcome(status, said.stdout, said.stderr))));
    return Object.assign(ended, { child });
  }

  /** Runs the command with `--json`, holds its exit status to `status`, and gives the value. */
  json(args, { status = 0, ...options } = {}) {
    const result = this.run([...words(args), "--json"], options);
    assert.is(
      result.status,
      status,
      `majordomus ${words(args).join(" ")}: exit ${result.status}\n${result.stdout}${result.stderr}`,
    );
    return result.json;
  }

  /** For a git command that may fail. */
  tryGit(...args) {
    return this.exec(["git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...args]);
  }

  git(...args) {
    const result = this.tryGit(...args);
    assert.is(result.status, 0, `git ${args.join(" ")}: ${result.stderr}`);
    return result.stdout.trim();
  }

  /** Leaves the PATH a shell and git, and neither a runtime nor the product. Gives its one folder. */
  barePath() {
    const bin = join(this.home, "bin");
    mkdirSync(bin);
    for (const tool of ["sh", "git"]) {
      symlinkSync(this.exec(["sh", "-c", `command -v ${tool}`]).stdout.trim(), join(bin, tool));
    }
    return this.env.PATH = bin;
  }

  path(...parts) {
    return join(this.dir, ...parts);
  }

  read(path) {
    return readFileSync(this.path(path), "utf8");
  }

  write(path, content) {
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(this.path(path), content);
  }

  /** Writes the files, commits everything, and gives the commit. */
  commit(files = {}, message = "work") {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
    return this.git("rev-parse", "HEAD");
  }
}

const words = (args) => typeof args === "string" ? args.split(" ") : args;

const firstCommit = (message) =>
  [
    "commit refs/heads/main",
    `committer test <test@example.com> ${Math.floor(Date.now() / 1000)} +0000`,
    `data <<END\n${message}\nEND`,
    "M 100644 inline README.md",
    "data <<END\nAn importer.\nEND\n",
  ].join("\n");

/** A bare remote whose `main` has one commit, and the machines that clone it. */
export class World {
  constructor(...initFlags) {
    this.root = temporaryFolder();
    const founder = this.machine("founder");
    this.remote = founder.at(join(this.root, "remote.git"));
    founder.git("init", "-q", "--bare", "-b", "main", ...initFlags, this.remote.dir);
    // The folder's name makes the root commit, and so the repository's identity, this world's own.
    assert.is(this.remote.exec(["git", "fast-import", "--quiet"], { input: firstCommit(this.root) }).status, 0);
  }

  /** A machine with an empty folder. */
  machine(name) {
    const machine = new Machine(join(this.root, name, "project"), join(this.root, name, "home"));
    for (const folder of [machine.dir, machine.home]) mkdirSync(folder, { recursive: true });
    return machine;
  }

  clone(name, ...cloneFlags) {
    const machine = this.machine(name);
    machine.git("clone", "-q", ...cloneFlags, `file://${this.remote.dir}`, ".");
    return machine;
  }
}
