// The way to the store at one endpoint of a remote: what it holds, fetching that, and pushing a commit to it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Failed, isDeclined } from "../../core/hosts/cause.ts";
import { MESH_FILE, PRIVATE_FILE, SHARED_FILE } from "../../core/settings/defaults.ts";
import { dropRefs, fetchedRef, WORK_REFS, workRef } from "../carry/refs.ts";
import type { GitConfig } from "../git/config.ts";
import { FLUSHED, NO_HOOKS, NO_MAINTENANCE } from "../git/git.ts";
import { type NetworkOptions, Unreachable } from "../git/network.ts";
import { forgetRefs, refsUnder, rememberRef } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { LOOSE_UNCOMPRESSED } from "../git/writer.ts";
import type { Terminal } from "../invocation.ts";
import { checkSettings, isSwitchedOn, valueOf } from "../settings/personal.ts";
import { type Authority, defaultBranch, forgetDefaultBranch, saveRemoteHead } from "../trust/default-branch.ts";
import { CLOSED_REFS, saveClosed } from "./closed-sessions.ts";
import { Connection } from "./connection.ts";
import type { Endpoint } from "./endpoints.ts";
import { LETTER_REFS, lettersAmong } from "./letters.ts";
import { clearStrandedLock, moveRef, tipOf } from "./refs.ts";
import { hasLatelyRefused, saveAnswer } from "./refusals.ts";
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

/** What a link needs of a workspace. */
export type Linked = Repository & { config: GitConfig; terminal: Terminal; now(): Date };

export class RemoteLink {
  /** The remote's name. */
  readonly name: string;
  readonly endpoint: Endpoint;
  readonly #repository: Linked;
  readonly #config: GitConfig;
  readonly #network: NetworkOptions;
  readonly #connection: Connection;
  /** Every ref that the last listing showed, including any whose name only ends in a store ref's. */
  shown: string[] = [];
  /** By record, the commit of each piece of carried code that it showed. */
  code = new Map<string, string>();
  /** The same for its autosaves. A push from here keeps both up to date. */
  saves = new Map<string, string>();
  /** By the last part of its ref's name, the commit of each letter that it showed. */
  letters = new Map<string, string>();
  isListed = false;
  /** Its pushes pass by the pre-push hook. Nobody would see the hook ask or fail, and it may run a whole test suite. */
  readonly isUnattended: boolean;
  /** It has lately refused to delete a ref, and is not to be asked. */
  keepsRefs: boolean;
  /** By name, the commit of each of its branches. */
  branches = new Map<string, string>();
  /** Its default branch. Absent when it showed none. */
  defaultRef?: { name: string; commit: string };

  constructor(workspace: Linked, name: string, endpoint: Endpoint, isUnattended: boolean) {
    const { git, config, terminal: { interactive } } = workspace;
    this.name = name;
    this.endpoint = endpoint;
    this.isUnattended = isUnattended;
    this.keepsRefs = hasLatelyRefused(workspace, endpoint, "removal");
    this.#repository = workspace;
    this.#config = config;
    this.#connection = new Connection(git, config, name, endpoint);
    checkSettings(config);
    const silentSeconds = Number(valueOf(config, "timeout")) || (interactive ? undefined : SILENT_SECONDS);
    this.#network = { interactive, silentSeconds };
  }

  /** What to give git as the repository, in the arguments of `run`. */
  get from(): string {
    return this.#connection.names.fetch;
  }

  /** Set once it has turned out to take no push at all. */
  get barred(): Failed | undefined {
    return this.#connection.barred;
  }

  /** Standard output. Any failure means that the remote could not be reached. */
  async run(args: string[], input?: string): Promise<string> {
    const outcome = await this.#connection.attempt(args, { ...this.#network, input });
    if (typeof outcome !== "string") throw new Unreachable(outcome.said, outcome.cause);
    return outcome;
  }

  /** Of `wanted`, those that the remote has, with their objects. */
  async list(wanted: string[]): Promise<Map<string, string>> {
    const patterns = [
      ...wanted,
      "HEAD",
      `${BRANCHES}*`,
      ...[WORK_REFS, SAVE_REFS, CLOSED_REFS, LETTER_REFS].map((refs) => `${refs}*`),
    ];
    const { refs, head } = parseRemoteRefs(await this.run(["ls-remote", "--symref", "--", this.from, ...patterns]));
    const under = (folder: string): Map<string, string> =>
      new Map([...refs].filter(([ref]) => ref.startsWith(folder)).map(([ref, oid]) => [ref.slice(folder.length), oid]));
    const commit = refs.get("HEAD");
    const isSource = this.endpoint.fetchUrl !== undefined;
    if (head && commit && isSource) saveRemoteHead(this.#repository, this.name, { branch: head, commit });
    const usual = ["HEAD", `${BRANCHES}main`, `${BRANCHES}master`].find((ref) => refs.has(ref));
    this.defaultRef = usual === undefined ? undefined : { name: usual, commit: refs.get(usual)! };
    this.shown = [...refs.keys()];
    this.code = under(WORK_REFS);
    this.saves = new Map([...under(SAVE_REFS)].filter(([name]) => isRecordId(name)).slice(0, MOST_SAVES));
    this.letters = lettersAmong([...refs]);
    this.isListed = true;
    saveClosed(this.#repository, this.endpoint.key, [...under(CLOSED_REFS).keys()]);
    this.branches = under(BRANCHES);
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
      await this.run([...LOOSE_UNCOMPRESSED, ...FETCH, "--", this.from, `+${ref}:${into}`]);
      // The remote may have moved on since it was listed, which `tipOf` finds out.
      await rememberRef(this.#repository.git, into, listed);
    }
    return tipOf(this.#repository, into);
  }

  /**
   * Brings one record's code if it is there, and the remote's branches as `git fetch` would, which only the endpoint
   * that git fetches from may be asked for. No hook is run.
   */
  async fetchCode({ record, branches }: { record?: string; branches: boolean }): Promise<void> {
    const followed = this.#config.all(`remote.${this.name}.fetch`).filter((refspec) =>
      /^\^|:refs\/remotes\//.test(refspec)
    );
    // Unlike a name, a pattern that matches nothing is no error.
    const refspecs = [...record ? [`+${workRef(record)}*:${fetchedRef(record)}*`] : [], ...branches ? followed : []];
    if (record) await clearStrandedLock(this.#repository, fetchedRef(record));
    if (refspecs.length > 0) await this.run([...NO_HOOKS, ...FETCH, "--", this.from, ...refspecs]);
    forgetRefs(this.#repository.git);
    forgetDefaultBranch(this.#repository);
  }

  /** One that has been replaced since it was listed is passed over, because a pattern need not match. */
  async fetchSaves(records: string[]): Promise<void> {
    const input = records.map((record) => `+${saveRef(record)}*:${saveRef(record)}*\n`).join("");
    await this.run([...NO_HOOKS, ...FETCH, "--stdin", "--", this.from], input);
    forgetRefs(this.#repository.git);
  }

  /** Gives the commit of each that is still there. The clone keeps no ref to them. */
  async fetchLetters(names: string[]): Promise<Map<string, string>> {
    if (names.length === 0) return new Map();
    const input = names.map((name) => `+${LETTER_REFS}${name}*:${FETCHED_LETTERS}${name}*\n`).join("");
    await this.run([...NO_HOOKS, ...FETCH, "--stdin", "--", this.from], input);
    forgetRefs(this.#repository.git);
    const refs = await refsUnder(this.#repository.git, FETCHED_LETTERS);
    await dropRefs(this.#repository, refs.map(({ name }) => name));
    return new Map(refs.map(({ name, object }) => [name.slice(FETCHED_LETTERS.length), object]));
  }

  /** False when the remote does not give them. */
  async fetchCommits(commits: string[]): Promise<boolean> {
    const args = [...NO_HOOKS, ...FETCH, "--", this.from, ...commits];
    return typeof await this.#connection.attempt(args, this.#network) === "string";
  }

  /**
   * Brings the commit at the remote's `ref` into a shallow clone: alone, or with all the history that the clone lacks.
   */
  async fetchShallow(ref: string, into: string, history: "none" | "all"): Promise<void> {
    await this.run([...FETCH, history === "all" ? "--unshallow" : "--depth=1", "--", this.from, `+${ref}:${into}`]);
    forgetRefs(this.#repository.git);
    // A running git does not notice that the history now ends elsewhere.
    this.#repository.git.close();
  }

  /** A partial clone may have met the commit before, without its content. That comes in one fetch, not one a file. */
  async complete(commit: string): Promise<void> {
    if (!isPartial(this.#config)) return;
    const missing = (await this.#repository.git.text([...MISSING, commit])).match(/(?<=^\?)\w+$/gm)?.join("\n");
    if (!missing) return;
    await this.run(["-c", "fetch.negotiationAlgorithm=noop", ...FETCH, "--stdin", "--", this.from], missing);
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
    if (!this.shown.some((shown) => shown.endsWith(`/${ref}`))) return `${commit}:${ref}`;
    const source = `refs/majordomus/remotes/${this.endpoint.key}/outgoing`;
    await moveRef(this.#repository, source, await tipOf(this.#repository, source), commit);
    return `${source}*:${ref}*`;
  }

  /** Never forced. `code` are refspecs that land with it or not at all. Undefined when it worked. */
  async push(commit: string, ref: string, code: string[] = []): Promise<Failed | undefined> {
    return this.#push(ref, [await this.#refspec(commit, ref), ...code], code.length > 0 ? ["--atomic"] : []);
  }

  /** Pushes refs beside the store. A pre-push hook is told that they are under `folder`. */
  pushBeside(folder: string, refspecs: string[], isAtomic = false): Promise<Failed | undefined> {
    return this.#push(folder, refspecs, isAtomic ? ["--atomic"] : []);
  }

  /** Deletes refs beside the store, and remembers if the host will not have that. */
  async remove(folder: string, refs: string[]): Promise<Failed | undefined> {
    const failed = await this.#push(folder, refs.map((ref) => `:${ref}`), []);
    if (failed?.cause && isDeclined(failed)) {
      this.keepsRefs = true;
      saveAnswer(this.#repository, this.endpoint, "removal", true);
    }
    return failed;
  }

  async #push(ref: string, refspecs: string[], flags: string[]): Promise<Failed | undefined> {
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
    const to = this.#connection.names.push;
    const outcome = await this.#connection.attempt(
      [...settings, ...PUSH, ...flags, ...skipPushHook ? ["--no-verify"] : [], "--", to, ...refspecs],
      { ...this.#network, ...waitsLonger && { silentSeconds: HOOK_SECONDS }, variables },
      ref,
    );
    if (typeof outcome !== "string") return outcome;
    if (refspecs.some((refspec) => refspec.startsWith(":"))) {
      saveAnswer(this.#repository, this.endpoint, "removal", false);
    }
    return undefined;
  }
}
