// What this machine knows about people: its pairs, removals and teammates, and those of this person's other devices.
// It holds in every repository, and no repository can add to it.
import { join } from "node:path";
import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { News } from "../../core/people/news.ts";
import { type Roster, rosterOf, type Viewer } from "../../core/people/roster.ts";
import { NAME_CHARACTERS, type OwnStatement, People } from "../../core/people/statements.ts";
import { plainLines } from "../../core/text.ts";
import type { DeviceKey } from "../../host/device.ts";
import { isSandbox, userStateDirectory } from "../../host/environment.ts";
import { listFolder, readText, removeAll, replaceFile } from "../../host/files.ts";
import type { Variables } from "../../host/git/variables.ts";
import { withLock } from "../../host/lock.ts";

const SCHEMA = "majordomus-people/v1";

/** `news` is what a person has yet to be told. */
const PeopleFile = v.object({ schema: v.literal(SCHEMA), ...People.entries, news: v.array(News) });
export type PeopleFile = v.InferOutput<typeof PeopleFile>;

/** A container may share its owner's home, and must not speak for that device. */
export const peoplePath = (variables: Variables): string =>
  join(userStateDirectory(variables), isSandbox(variables) ? "sandbox-people.json" : "people.json");

/** Earlier releases kept a file for each key in these. It holds the device's label. */
const EARLIER_FOLDERS = ["pairs", "removed-pairs"];

function earlierPairs(variables: Variables): OwnStatement[] {
  const [paired, removed] = EARLIER_FOLDERS.map((name) => {
    const folder = join(userStateDirectory(variables), name);
    return listFolder(folder).filter((key) => /^[0-9a-f]{64}$/.test(key)).sort()
      .map((key) => ({ key, name: readText(join(folder, key))?.trim().slice(0, NAME_CHARACTERS) || undefined }));
  });
  return [
    ...[...paired, ...removed].map((one): OwnStatement => (
      { id: one.key.slice(0, 32), kind: "device", ...one, undoes: [], knows: [] }
    )),
    ...removed.map(({ key }): OwnStatement => (
      { id: key.slice(32), kind: "removal", key, of: "device", keeps: [], knows: [] }
    )),
  ];
}

export function readPeople(variables: Variables): PeopleFile {
  const text = readText(peoplePath(variables));
  if (text === undefined) {
    return {
      schema: SCHEMA,
      own: isSandbox(variables) ? [] : earlierPairs(variables),
      others: [],
      heard: {},
      news: [],
    };
  }
  const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), PeopleFile), plainLines(text));
  if (success) return output;
  const cause = `${peoplePath(variables)} is damaged, so it is not known which devices are paired or removed.`;
  const remedy = "Restore it, or move it away and pair this device again.";
  throw new Failure("internal", "state_damaged", `${cause} ${remedy}`);
}

/** Gives the file as it was and as it is now. */
export function changePeople(
  variables: Variables,
  change: (people: PeopleFile) => Partial<PeopleFile> | Promise<Partial<PeopleFile>>,
): Promise<[before: PeopleFile, after: PeopleFile]> {
  const path = peoplePath(variables);
  return withLock(`${path}.lock`, async () => {
    const before = readPeople(variables);
    const after = { ...before, ...await change(before) };
    if (JSON.stringify(after) === JSON.stringify(before)) return [before, after];
    replaceFile(path, `${JSON.stringify(after, null, 2)}\n`);
    for (const name of isSandbox(variables) ? [] : EARLIER_FOLDERS) {
      removeAll(join(userStateDirectory(variables), name));
    }
    return [before, after];
  });
}

/** The news, which then counts as told. Where the home cannot be written, as in a sandbox, it is told again. */
export async function takeNews(variables: Variables, most = Infinity): Promise<News[] | undefined> {
  let news: News[] = [];
  try {
    news = readPeople(variables).news;
    if (news.length > 0) {
      news = (await changePeople(variables, (people) => ({ news: people.news.slice(most) })))[0].news;
    }
  } catch {
    // Whoever asks whom to trust reports a damaged file.
  }
  return news.length > 0 ? news.slice(0, most) : undefined;
}

export const viewerOf = (key: DeviceKey | undefined, repository?: string): Viewer => (
  { key: key?.publicKey, sandbox: key?.sandbox, repository }
);

/** Deriving this device's key and the repository's identity takes time, so each is asked for only where it matters. */
export async function readRoster(
  variables: Variables,
  findKey: () => Promise<DeviceKey | undefined>,
  findRepository: () => Promise<string | undefined> = () => Promise.resolve(undefined),
): Promise<Roster> {
  const people = readPeople(variables);
  const key = people.others.length > 0 || people.own.some((one) => "record" in one) || isSandbox(variables)
    ? await findKey()
    : undefined;
  const hasSandbox = isSandbox(variables) || [...people.own, ...people.others].some(({ kind }) => kind === "sandbox");
  return rosterOf(people, viewerOf(key, hasSandbox ? await findRepository() : undefined));
}
