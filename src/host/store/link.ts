// The way to one remote's store: what it holds, fetching that, and pushing a commit to it.
import { existsSync } from "node:fs";
import { MESH_FILE, SHARED_FILE } from "../../core/settings/defaults.ts";
import type { Environment } from "../environment.ts";
import type { GitConfig } from "../git/config.ts";
import { type NetworkOptions, reach, Unreachable } from "../git/network.ts";
import type { Repository } from "../git/repository.ts";
import { whatGitSaid } from "../git/words.ts";
import { type Authority, defaultBranch } from "../settings/files.ts";
import { type PersonalSettings, personalSettings } from "../settings/personal.ts";
import { clearStrandedLock, FLUSHED, moveRef, tipOf } from "./refs.ts";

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

export class RemoteLink {
  readonly name: string;
  readonly #repository: Repository;
  readonly #config: GitConfig;
  readonly #settings: PersonalSettings;
  readonly #network: NetworkOptions;
  /** Every ref that the last listing showed, those that only end like a carrier included. */
  #shown: string[] = [];

  static async open(env: Environment, name: string): Promise<RemoteLink> {
    return new RemoteLink(name, await env.repository(), await env.config(), env.terminal.interactive);
  }

  constructor(name: string, repository: Repository, config: GitConfig, interactive: boolean) {
    this.name = name;
    this.#repository = repository;
    this.#config = config;
    this.#settings = personalSettings(config);
    const silentSeconds = this.#settings.timeout ?? (interactive ? undefined : SILENT_SECONDS);
    this.#network = { interactive, silentSeconds };
  }

  /** A password with a slash or a space in it no longer reads as part of a URL, so the known ones go first. */
  #said(output: string): string {
    const rest = this.#config.credentials().reduce((text, secret) => text.replaceAll(`${secret}@`, ""), output);
    return whatGitSaid(rest) || "Git gave no reason.";
  }

  /** Standard output. Any failure means that the remote could not be reached. */
  async #run(args: string[], input?: string): Promise<string> {
    const { status, stdout, stderr } = await reach(this.#repository.git, args, { ...this.#network, input });
    if (status !== 0) throw new Unreachable(this.#said(stderr));
    return stdout.toString();
  }

  /** Of `refs`, those that the remote has, with their objects. */
  async list(refs: string[]): Promise<Map<string, string>> {
    const rows = (await this.#run(["ls-remote", "--", this.name, ...refs])).split("\n").map((row) => row.split("\t"));
    this.#shown = rows.map(([, ref]) => ref);
    return new Map(rows.filter(([, ref]) => refs.includes(ref)).map(([oid, ref]) => [ref, oid]));
  }

  /** Makes the local ref `into` what the remote's `ref` is, given the object that `list` showed there. */
  async fetch(ref: string, listed: string | undefined, into: string): Promise<string | undefined> {
    const held = await tipOf(this.#repository, into);
    if (held === listed) return held;
    await clearStrandedLock(this.#repository, into);
    if (listed === undefined) await moveRef(this.#repository, into, held, undefined);
    else await this.#run([...FETCH, "--", this.name, `+${ref}:${into}`]);
    return tipOf(this.#repository, into);
  }

  /** Brings the commit at the remote's `ref` into a shallow clone: alone, or with all the history that the clone lacks. */
  async fetchShallow(ref: string, into: string, history: "none" | "all"): Promise<void> {
    await this.#run([...FETCH, history === "all" ? "--unshallow" : "--depth=1", "--", this.name, `+${ref}:${into}`]);
  }

  /** A partial clone may have met the commit before, without its content. That comes in one fetch, not one a file. */
  async complete(commit: string): Promise<void> {
    if (!isPartial(this.#config)) return;
    const missing = (await this.#repository.git.text([...MISSING, commit])).match(/(?<=^\?)\w+$/gm)?.join("\n");
    if (!missing) return;
    await this.#run(["-c", "fetch.negotiationAlgorithm=noop", ...FETCH, "--stdin", "--", this.name], missing);
  }

  /** In a partial clone, tries to bring the default branch's settings files, which offline commands cannot fetch. */
  async completeSettings(from?: Authority): Promise<void> {
    const authority = isPartial(this.#config) ? from ?? await defaultBranch(this.#repository) : undefined;
    if (!authority) return;
    const input = [MESH_FILE, SHARED_FILE].map((path) => `${authority.commit}:${path}\n`).join("");
    await this.#run(["cat-file", "--batch-check"], input).catch((error) => {
      // Whoever reads the files next says what is missing.
      if (!(error instanceof Unreachable)) throw error;
    });
  }

  async #hasPushHook(): Promise<boolean> {
    const path = ["rev-parse", "--path-format=absolute", "--git-path", "hooks/pre-push"];
    return !this.#settings.skipPushHook && existsSync(await this.#repository.git.text(path));
  }

  /** Git takes a full ref name for short when a branch or tag there is named so. A pattern it takes as it is. */
  async #refspec(commit: string, ref: string): Promise<string> {
    if (!this.#shown.some((shown) => shown?.endsWith(`/${ref}`))) return `${commit}:${ref}`;
    const source = `refs/majordomus/remotes/${this.name}/outgoing`;
    await moveRef(this.#repository, source, await tipOf(this.#repository, source), commit);
    return `${source}*:${ref}*`;
  }

  /** Never forced. Undefined when it worked, else what git said. */
  async push(commit: string, ref: string): Promise<string | undefined> {
    const { timeout, skipPushHook } = this.#settings;
    const waitsLonger = !timeout && !this.#network.interactive && await this.#hasPushHook();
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
    const refspec = await this.#refspec(commit, ref);
    const { status, stdout, stderr } = await reach(
      this.#repository.git,
      [...settings, ...PUSH, ...skipPushHook ? ["--no-verify"] : [], "--", this.name, refspec],
      { ...this.#network, ...waitsLonger && { silentSeconds: HOOK_SECONDS }, variables },
    );
    return status === 0 ? undefined : this.#said(`${stdout}\n${stderr}`);
  }
}
