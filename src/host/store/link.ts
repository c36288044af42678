// The way to one remote's store: what it holds, fetching that, and pushing a commit to it.
import { existsSync } from "node:fs";
import { MESH_FILE, SHARED_FILE } from "../../core/settings/defaults.ts";
import type { Environment } from "../environment.ts";
import { type NetworkOptions, reach, reached } from "../git/network.ts";
import type { Repository } from "../git/repository.ts";
import { whatGitSaid } from "../git/words.ts";
import { type Authority, defaultBranch } from "../settings/files.ts";
import { type PersonalSettings, personalSettings } from "../settings/personal.ts";
import { clearStrandedLock, moveRef, tipOf } from "./refs.ts";

const SILENT_SECONDS = 30;
/** A pre-push hook may run a whole test suite without a word. */
const HOOK_SECONDS = 600;

/** Whatever the user's settings say, a fetch of ours touches one ref and brings whole objects. */
// dprint-ignore
const FETCH = [
  "fetch", "--progress", "--no-tags", "--no-prune", "--no-write-fetch-head", "--no-recurse-submodules",
  "--no-auto-maintenance", "--no-write-commit-graph", "--no-filter",
];

export class RemoteLink {
  readonly name: string;
  readonly #repository: Repository;
  readonly #settings: PersonalSettings;
  readonly #isPartial: boolean;
  readonly #network: NetworkOptions;

  static async open(env: Environment, name: string): Promise<RemoteLink> {
    const config = await env.config();
    const isPartial = config.keys().some((key) => /^(remote\..+\.promisor|extensions\.partialclone)$/.test(key));
    return new RemoteLink(name, await env.repository(), personalSettings(config), isPartial, env.terminal.interactive);
  }

  constructor(
    name: string,
    repository: Repository,
    settings: PersonalSettings,
    isPartial: boolean,
    interactive: boolean,
  ) {
    this.name = name;
    this.#repository = repository;
    this.#settings = settings;
    this.#isPartial = isPartial;
    this.#network = { interactive, silentSeconds: settings.timeout ?? (interactive ? undefined : SILENT_SECONDS) };
  }

  #run(args: string[], options: Partial<NetworkOptions> = {}): Promise<string> {
    return reached(this.#repository.git, args, { ...this.#network, ...options });
  }

  /** Of `refs`, those that the remote has, with their objects. */
  async list(refs: string[]): Promise<Map<string, string>> {
    const rows = (await this.#run(["ls-remote", "--", this.name, ...refs])).split("\n").map((row) => row.split("\t"));
    return new Map(rows.filter(([, ref]) => refs.includes(ref)).map(([oid, ref]) => [ref, oid]));
  }

  /** Makes the local ref `into` what the remote's `ref` is, given the object that `list` showed there. */
  async fetch(ref: string, listed: string | undefined, into: string): Promise<string | undefined> {
    const held = await tipOf(this.#repository, into);
    if (held === listed) return held;
    await clearStrandedLock(this.#repository, into);
    if (listed === undefined) await moveRef(this.#repository, into, held, undefined);
    else await this.#run([...FETCH, "--refmap=", "--", this.name, `+${ref}:${into}`]);
    return tipOf(this.#repository, into);
  }

  /** A partial clone may have met the commit before, without its content. That comes in one fetch, not one a file. */
  async complete(commit: string): Promise<void> {
    const { git } = this.#repository;
    if (!this.#isPartial) return;
    const objects = await git.text([
      "rev-list",
      "--objects",
      "--no-object-names",
      "--missing=print",
      "--no-walk",
      commit,
    ]);
    const input = objects.match(/(?<=^\?)\w+$/gm)?.join("\n");
    if (input) {
      await this.#run(["-c", "fetch.negotiationAlgorithm=noop", ...FETCH, "--stdin", "--", this.name], { input });
    }
  }

  /** In a partial clone, brings the default branch's settings files, which offline commands cannot fetch. */
  async completeSettings(from?: Authority): Promise<void> {
    const authority = this.#isPartial ? from ?? await defaultBranch(this.#repository) : undefined;
    if (!authority) return;
    const input = [MESH_FILE, SHARED_FILE].map((path) => `${authority.commit}:${path}\n`).join("");
    const options = { ...this.#network, input, variables: { GIT_NO_LAZY_FETCH: "0" } };
    await reach(this.#repository.git, ["cat-file", "--batch-check"], options);
  }

  async #hasPushHook(): Promise<boolean> {
    const path = ["rev-parse", "--path-format=absolute", "--git-path", "hooks/pre-push"];
    return !this.#settings.skipPushHook && existsSync(await this.#repository.git.text(path));
  }

  /** Never forced. Undefined when it worked, else what git said. */
  async push(commit: string, ref: string): Promise<string | undefined> {
    const { timeout, skipPushHook } = this.#settings;
    const flags = ["--progress", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];
    if (skipPushHook) flags.push("--no-verify");
    const settings = [
      "-c",
      `remote.${this.name}.mirror=false`,
      "-c",
      "push.autoSetupRemote=false",
      "-c",
      "advice.pushUpdateRejected=false",
    ];
    const waitsLonger = !timeout && !this.#network.interactive && await this.#hasPushHook();
    const { status, stdout, stderr } = await reach(
      this.#repository.git,
      [...settings, "push", ...flags, "--", this.name, `${commit}:${ref}`],
      { ...this.#network, ...waitsLonger && { silentSeconds: HOOK_SECONDS }, variables: { MAJORDOMUS_PUSHING: ref } },
    );
    return status === 0 ? undefined : whatGitSaid(`${stdout}\n${stderr}`) || "Git gave no reason.";
  }
}
