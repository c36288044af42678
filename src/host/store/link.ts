// The way to one remote's store: what it holds, fetching that, and pushing a commit to it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { MESH_FILE, PRIVATE_FILE, SHARED_FILE } from "../../core/settings/defaults.ts";
import { dropRefs, fetchedRef, WORK_REFS, workRef } from "../carry/refs.ts";
import type { GitConfig } from "../git/config.ts";
import { whatGitSaid } from "../git/error-output.ts";
import { FLUSHED, NO_HOOKS, NO_MAINTENANCE } from "../git/git.ts";
import { type NetworkOptions, reach, Unreachable } from "../git/network.ts";
import { forgetRefs, refsUnder, rememberRef } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import type { Terminal } from "../invocation.ts";
import { checkSettings, isSwitchedOn, valueOf } from "../settings/personal.ts";
import { type Authority, defaultBranch, forgetDefaultBranch, saveRemoteHead } from "../trust/default-branch.ts";
import { CLOSED_REFS, saveClosed } from "./closed-sessions.ts";
import { LETTER_REFS, lettersAmong } from "./letters.ts";
import { clearStrandedLock, moveRef, tipOf } from "./refs.ts";
import { saveRemoteTips } from "./remote-tips.ts";
import { saveRemoteBranches } from "./remotes.ts";
import { isRecordId, MOST_SAVES, SAVE_REFS, saveRef } from "./saves.ts";

const BRANCHES = "refs/heads/";
const FETCHED_LETTERS = "refs/majordomus/fetched-letters/";

const SILENT_SECONDS = 30;
/** A pre-push hook may run a whole test suite without a word. */
const HOOK_SECONDS = 600;

/** Whatever the user's settings say, a fetch of ours touches one ref and brings whole objects. */
// dprint-ignore
const FETCH = [
  ...FLUSHED, "fetch", "--progress", "--no-tags", "--no-prune", "--no-write-fetch-head", "--no-recurse-submodules",
  "--no-auto-maintenance", "--no-write-commit-graph", "--no-filter", "--refmap=",
];

const PUSH = ["push", "--progress", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];
const MISSING = ["rev-list", "--objects", "--no-object-names", "--missing=print", "--no-walk"];

/** Git's words for a ref that the remote has itself declined. */
export const isRefusal = (said: string): boolean => said.includes("[remote rejected]");

export const isPartial = (config: GitConfig): boolean =>
  config.keys().some((key) => /^(remote\..+\.promisor|extensions\.partialclone)$/s.test(key));

/** From the output of `git ls-remote --symref`: each ref's object by full name, and the branch that HEAD names. */
export function parseRemoteRefs(output: string): { refs: Map<string, string>; head?: string } {
  const rows = [...output.matchAll(/^([0-9a-f]{40,64})\t(.+)$/gm)];
  return {
    refs: new Map(rows.map(([, oid, ref]) => [ref, oid])),
    head: /^ref: refs\/heads\/([^\t]+)\tHEAD$/m.exec(output)?.[1],
  };
}

export class RemoteLink {
  readonly name: string;
  readonly #repository: Repository;
  readonly #config: GitConfig;
  readonly #network: NetworkOptions;
  /** Every ref that the last listing showed, including any whose name only ends in a store ref's. */
  #shown: string[] = [];
  /** By record, the commit of each piece of carried code that it showed. */
  code = new Map<string, string>();
  /** The same for its autosaves. A push from here keeps both up to date. */
  saves = new Map<string, string>();
  /** By the last part of its ref's name, the commit of each letter that it showed. */
  letters = new Map<string, string>();
  isListed = false;
  /** Its pushes pass by the pre-push hook. Nobody would see the hook ask or fail, and it may run a whole test suite. */
  isUnattended = false;
  /** By name, the commit of each of its branches. */
  branches = new Map<string, string>();
  /** Its default branch. Absent when it showed none. */
  defaultRef?: { name: string; commit: string };

  static open(workspace: Repository & { config: GitConfig; terminal: Terminal }, name: string): RemoteLink {
    return new RemoteLink(name, workspace, workspace.config, workspace.terminal.interactive);
  }

  constructor(name: string, repository: Repository, config: GitConfig, interactive: boolean) {
    this.name = name;
    this.#repository = repository;
    this.#config = config;
    checkSettings(config);
    const silentSeconds = Number(valueOf(config, "timeout")) || (interactive ? undefined : SILENT_SECONDS);
    this.#network = { interactive, silentSeconds };
  }

  /**
   * Git's words without credentials. Known passwords are removed first, since one with a space escapes the URL pattern.
   */
  #said(output: string): string {
    const rest = this.#config.credentials().reduce((text, secret) => text.replaceAll(`${secret}@`, ""), output);
    return whatGitSaid(rest) || "Git gave no reason.";
  }

  /** Standard output. Any failure means that the remote could not be reached. */
  async run(args: string[], input?: string): Promise<string> {
    const { status, stdout, stderr } = await reach(this.#repository.git, args, { ...this.#network, input });
    if (status !== 0) throw new Unreachable(this.#said(stderr));
    return stdout.toString();
  }

  /** Of `wanted`, those that the remote has, with their objects. It also saves what it shows of its branches. */
  async list(wanted: string[]): Promise<Map<string, string>> {
    const patterns = [
      ...wanted,
      "HEAD",
      `${BRANCHES}*`,
      ...[WORK_REFS, SAVE_REFS, CLOSED_REFS, LETTER_REFS].map((refs) => `${refs}*`),
    ];
    const { refs, head } = parseRemoteRefs(await this.run(["ls-remote", "--symref", "--", this.name, ...patterns]));
    const under = (folder: string): Map<string, string> =>
      new Map([...refs].filter(([ref]) => ref.startsWith(folder)).map(([ref, oid]) => [ref.slice(folder.length), oid]));
    const commit = refs.get("HEAD");
    if (head && commit) saveRemoteHead(this.#repository, this.name, { branch: head, commit });
    saveRemoteBranches(this.#repository, this.name, [...under(BRANCHES).keys()]);
    const usual = ["HEAD", `${BRANCHES}main`, `${BRANCHES}master`].find((ref) => refs.has(ref));
    this.defaultRef = usual === undefined ? undefined : { name: usual, commit: refs.get(usual)! };
    this.#shown = [...refs.keys()];
    this.code = under(WORK_REFS);
    this.saves = new Map([...under(SAVE_REFS)].filter(([name]) => isRecordId(name)).slice(0, MOST_SAVES));
    this.letters = lettersAmong([...refs]);
    this.isListed = true;
    saveClosed(this.#repository, this.name, [...under(CLOSED_REFS).keys()]);
    this.branches = under(BRANCHES);
    await saveRemoteTips(this.#repository, this.name, this.branches);
    return new Map([...refs].filter(([ref]) => wanted.includes(ref)));
  }

  /**
   * Makes the local ref `into` what the remote's `ref` is, given the object that `list` showed. It connects only for
   * news.
   */
  async fetch(ref: string, listed: string | undefined, into: string): Promise<string | undefined> {
    const held = await tipOf(this.#repository, into);
    if (held === listed) return held;
    await clearStrandedLock(this.#repository, into);
    if (listed === undefined) {
      await moveRef(this.#repository, into, held, undefined);
    } else {
      await this.run([...FETCH, "--", this.name, `+${ref}:${into}`]);
      // The remote may have moved on since it was listed, which `tipOf` finds out.
      await rememberRef(this.#repository.git, into, listed);
    }
    return tipOf(this.#repository, into);
  }

  /** Brings one record's code if the remote has it, and the remote's branches as `git fetch` would. No hook is run. */
  async fetchCode({ record, branches }: { record?: string; branches: boolean }): Promise<void> {
    const followed = this.#config.all(`remote.${this.name}.fetch`).filter((refspec) =>
      /^\^|:refs\/remotes\//.test(refspec)
    );
    // Unlike a name, a pattern that matches nothing is no error.
    const refspecs = [...record ? [`+${workRef(record)}*:${fetchedRef(record)}*`] : [], ...branches ? followed : []];
    if (record) await clearStrandedLock(this.#repository, fetchedRef(record));
    if (refspecs.length > 0) await this.run([...NO_HOOKS, ...FETCH, "--", this.name, ...refspecs]);
    forgetRefs(this.#repository.git);
    forgetDefaultBranch(this.#repository);
  }

  /** One that has been replaced since it was listed is passed over, because a pattern need not match. */
  async fetchSaves(records: string[]): Promise<void> {
    const input = records.map((record) => `+${saveRef(record)}*:${saveRef(record)}*\n`).join("");
    await this.run([...NO_HOOKS, ...FETCH, "--stdin", "--", this.name], input);
    forgetRefs(this.#repository.git);
  }

  /** Gives the commit of each that is still there. The clone keeps no ref to them. */
  async fetchLetters(names: string[]): Promise<Map<string, string>> {
    if (names.length === 0) return new Map();
    const input = names.map((name) => `+${LETTER_REFS}${name}*:${FETCHED_LETTERS}${name}*\n`).join("");
    await this.run([...NO_HOOKS, ...FETCH, "--stdin", "--", this.name], input);
    forgetRefs(this.#repository.git);
    const refs = await refsUnder(this.#repository.git, FETCHED_LETTERS);
    await dropRefs(this.#repository, refs.map(({ name }) => name));
    return new Map(refs.map(({ name, object }) => [name.slice(FETCHED_LETTERS.length), object]));
  }

  /** False when the remote does not give them. */
  async fetchCommits(commits: string[]): Promise<boolean> {
    const args = [...NO_HOOKS, ...FETCH, "--", this.name, ...commits];
    return (await reach(this.#repository.git, args, this.#network)).status === 0;
  }

  /**
   * Brings the commit at the remote's `ref` into a shallow clone: alone, or with all the history that the clone lacks.
   */
  async fetchShallow(ref: string, into: string, history: "none" | "all"): Promise<void> {
    await this.run([...FETCH, history === "all" ? "--unshallow" : "--depth=1", "--", this.name, `+${ref}:${into}`]);
    forgetRefs(this.#repository.git);
    // A running git does not notice that the history now ends elsewhere.
    this.#repository.git.close();
  }

  /** A partial clone may have met the commit before, without its content. That comes in one fetch, not one a file. */
  async complete(commit: string): Promise<void> {
    if (!isPartial(this.#config)) return;
    const missing = (await this.#repository.git.text([...MISSING, commit])).match(/(?<=^\?)\w+$/gm)?.join("\n");
    if (!missing) return;
    await this.run(["-c", "fetch.negotiationAlgorithm=noop", ...FETCH, "--stdin", "--", this.name], missing);
  }

  /**
   * Makes a partial repository download a commit's settings files, by asking for them. `settings` are git's options.
   */
  async downloadSettings(commit: string, settings: string[] = []): Promise<void> {
    const input = [MESH_FILE, SHARED_FILE, PRIVATE_FILE].map((path) => `${commit}:${path}\n`).join("");
    await this.run([...NO_MAINTENANCE, ...settings, "cat-file", "--batch-check"], input);
  }

  /** In a partial clone, tries to bring the default branch's settings files, which offline commands cannot fetch. */
  async completeSettings(from?: Authority): Promise<void> {
    const authority = isPartial(this.#config) ? from ?? await defaultBranch(this.#repository) : undefined;
    if (!authority) return;
    await this.downloadSettings(authority.commit).catch((error) => {
      // Whoever reads the files next says what is missing.
      if (!(error instanceof Unreachable)) throw error;
    });
  }

  async #hasPushHook(): Promise<boolean> {
    const { git, commonDirectory } = this.#repository;
    const asked = ["rev-parse", "--path-format=absolute", "--git-path", "hooks/pre-push"];
    const isMoved = this.#config.get("core.hookspath") !== undefined;
    // Git fails where the hooks' folder is no folder, as with the usual /dev/null.
    return existsSync(isMoved ? await git.optional(asked) ?? "" : join(commonDirectory, "hooks", "pre-push"));
  }

  /** If the remote has a branch or tag named like the full ref, git would push to that. A pattern avoids the mix-up. */
  async #refspec(commit: string, ref: string): Promise<string> {
    if (!this.#shown.some((shown) => shown.endsWith(`/${ref}`))) return `${commit}:${ref}`;
    const source = `refs/majordomus/remotes/${this.name}/outgoing`;
    await moveRef(this.#repository, source, await tipOf(this.#repository, source), commit);
    return `${source}*:${ref}*`;
  }

  /**
   * Never forced. `code` are refspecs that land with it or not at all. Undefined when it worked, else what git said.
   */
  async push(commit: string, ref: string, code: string[] = []): Promise<string | undefined> {
    return this.#push(ref, [await this.#refspec(commit, ref), ...code], code.length > 0 ? ["--atomic"] : []);
  }

  /** Pushes refs beside the store. A pre-push hook is told that they are under `folder`. */
  pushBeside(folder: string, refspecs: string[], isAtomic = false): Promise<string | undefined> {
    return this.#push(folder, refspecs, isAtomic ? ["--atomic"] : []);
  }

  async #push(ref: string, refspecs: string[], flags: string[]): Promise<string | undefined> {
    const timeout = valueOf(this.#config, "timeout");
    const skipPushHook = this.isUnattended || isSwitchedOn(this.#config, "skipPushHook");
    const waitsLonger = !timeout && !skipPushHook && !this.#network.interactive && await this.#hasPushHook();
    // Unlike -c, this takes a remote's name with an equals sign in it.
    const settings = [
      `--config-env=remote.${this.name}.mirror=MAJORDOMUS_MIRROR`,
      `--config-env=remote.${this.name}.fetch=MAJORDOMUS_UNMAPPED`,
      ...["-c", "push.autoSetupRemote=false", "-c", "advice.pushUpdateRejected=false"],
    ];
    // After a push git moves the local ref that the remote's maps to, which in a mirror is the store itself.
    const variables = {
      MAJORDOMUS_PUSHING: ref,
      MAJORDOMUS_MIRROR: "false",
      MAJORDOMUS_UNMAPPED: "^refs/majordomus/*",
    };
    const { status, stdout, stderr } = await reach(
      this.#repository.git,
      [...settings, ...PUSH, ...flags, ...skipPushHook ? ["--no-verify"] : [], "--", this.name, ...refspecs],
      { ...this.#network, ...waitsLonger && { silentSeconds: HOOK_SECONDS }, variables },
    );
    return status === 0 ? undefined : this.#said(`${stdout}\n${stderr}`);
  }
}
