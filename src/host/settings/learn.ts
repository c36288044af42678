// Learns the settings on a remote's default branch when git has not fetched it. A requirement of privacy or a trust list
// must count from the moment that it is merged. The clone's own refs and objects are left as they are.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { MESH_FILE, SHARED_FILE } from "../../core/settings/defaults.ts";
import type { SettingsFile } from "../../core/settings/document.ts";
import type { Environment } from "../environment.ts";
import { replaceFile } from "../files.ts";
import { NO_HOOKS } from "../git/git.ts";
import { Unreachable } from "../git/network.ts";
import { commitAt, type Repository } from "../git/repository.ts";
import { isPartial, RemoteLink } from "../store/link.ts";
import { defaultBranch, homeRemote } from "../trust/default-branch.ts";
import { committedFiles, readCommitted, workingFile } from "./files.ts";
import { forgetRemoteSettings, lastSeenSettings, saveRemoteSettings } from "./last-seen.ts";

const FETCHED = "refs/heads/default";

/** Fetches the one commit into a repository of its own, which has the clone's settings and is removed afterwards. */
async function fetchAside(env: Environment, link: RemoteLink, name: string): Promise<Map<string, SettingsFile>> {
  const { git, cacheDirectory, commonDirectory, objectFormat, shallow } = await env.repository();
  const folder = join(cacheDirectory, "default-branch.git");
  const aside = [`--git-dir=${folder}`, "-c", `include.path=${join(commonDirectory, "config")}`, ...NO_HOOKS];
  const objects = git.newReader(aside);
  const fetch = (...flags: string[]): Promise<string> =>
    link.run([
      ...aside,
      ...["fetch", "--progress", "--no-tags", "--no-recurse-submodules", "--no-auto-maintenance", "--refmap="],
      ...[...flags, "--", link.name, `+${link.defaultRef!.name}:${FETCHED}`],
    ]);
  rmSync(folder, { recursive: true, force: true });
  try {
    await git.text(["init", "--quiet", "--bare", "--template=", `--object-format=${objectFormat}`, folder]);
    // With the clone's objects to borrow, the remote sends only what the clone lacks.
    if (!shallow && !isPartial(await env.config())) {
      replaceFile(join(folder, "objects/info/alternates"), `${join(commonDirectory, "objects")}\n`);
    }
    // Some transports cannot cut a history short.
    await fetch("--depth=1", "--filter=blob:none").catch(() => fetch());
    await link.downloadSettings(FETCHED, aside);
    return await readCommitted(objects, { name, commit: FETCHED });
  } finally {
    objects.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Saves the settings of the link's remote, unless git has fetched them. The link must have listed its refs. */
async function learn(env: Environment, link: RemoteLink, isNeeded: boolean): Promise<void> {
  const [repository, config] = await Promise.all([env.repository(), env.config()]);
  const commit = link.defaultRef?.commit;
  const authority = await defaultBranch(repository);
  if (authority && authority.commit === commit) return forgetRemoteSettings(repository, link.name);
  const saved = lastSeenSettings(repository, link.name);
  if (!isNeeded || saved && saved.commit === commit) return;
  const name = `the default branch of ${link.name}`;
  const isHere = commit && !isPartial(config) && await commitAt(repository.git, commit);
  const files = commit && await (isHere ? committedFiles(repository, { name, commit }) : fetchAside(env, link, name));
  saveRemoteSettings(repository, link.name, { commit, files: files || new Map() });
}

/** Whether trust rests on anything but the default branch as git has fetched it. */
async function trustsUnfetched(repository: Repository, home: string): Promise<boolean> {
  const authority = await defaultBranch(repository);
  if (!authority) return true;
  const committed = await committedFiles(repository, authority);
  const saved = lastSeenSettings(repository, home)?.files;
  return [MESH_FILE, SHARED_FILE].some((path) =>
    !committed.has(path) && (saved?.has(path) || workingFile(repository.top, path))
  );
}

/**
 * Call it under the sync's lock, once `link` has listed its remote. `forPrivacy` is for before anything goes in clear.
 * It throws `Unreachable` when that remote does not give the files. The remote that the clone came from is asked too,
 * but if it is away, what was last known of it stands.
 */
export async function learnSettings(env: Environment, link: RemoteLink, { forPrivacy = false } = {}): Promise<void> {
  const repository = await env.repository();
  const home = await homeRemote(repository);
  const isHomeNeeded = home !== undefined && (forPrivacy || await trustsUnfetched(repository, home));
  await learn(env, link, link.name === home ? isHomeNeeded : forPrivacy);
  if (!isHomeNeeded || link.name === home) return;
  try {
    const other = await RemoteLink.open(env, home);
    await other.list([]);
    await learn(env, other, true);
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
  }
}
