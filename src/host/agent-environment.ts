// What a start hook saves of a coding agent's environment, for an MCP server that the agent starts without it.
//
// A checkout's file is kept in the home folder. In the working tree, a sandboxed agent could write it, and so choose
// the git settings of a server that runs outside the sandbox.
import { readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { guardedValues } from "../core/screening/surroundings.ts";
import { shortDigest } from "./digest.ts";
import { LOCATIONS, userDataDirectory } from "./environment.ts";
import { nameSuffix, readText, replaceFile } from "./files.ts";
import type { Variables } from "./git/variables.ts";
import { withLock } from "./lock.ts";
import { traceOf } from "./secret-traces.ts";

const DAY_MS = 86_400_000;
const KEPT_DAYS = 14;
const MOST_SECRETS = 256;
/** The wait for the lock is short, because agents end a hook after a few seconds. */
const PATIENCE_MS = 2_000;

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));

/** Each `day` is that of the last session that had the entry, counted from 1970. */
const AgentEnvironment = v.object({
  salt: v.string(),
  /** Of all recent sessions, since an earlier one may still be running. */
  secrets: v.array(v.object({ name: v.string(), length: Count, sum: Count, digest: v.string(), day: Count })),
  /** Of each agent's latest session. */
  agents: v.array(v.object({
    name: v.string(),
    locations: v.record(v.picklist(LOCATIONS), v.string()),
    has_device_key: v.boolean(),
    day: Count,
  })),
});
type AgentEnvironment = v.InferOutput<typeof AgentEnvironment>;

const dayOf = (now: Date): number => Math.floor(now.getTime() / DAY_MS);

function savedPath(variables: Variables, top: string): string {
  return join(userDataDirectory(variables), "environments", `${shortDigest(top, 32)}.json`);
}

/** A damaged file counts as none, and the next start writes it afresh. */
function readSaved(path: string, now: Date): AgentEnvironment | undefined {
  const isRecent = ({ day }: { day: number }): boolean => dayOf(now) - day <= KEPT_DAYS;
  try {
    const text = readText(path);
    if (text === undefined) return undefined;
    const { salt, secrets, agents } = v.parse(AgentEnvironment, JSON.parse(text));
    return { salt, secrets: secrets.filter(isRecent), agents: agents.filter(isRecent) };
  } catch {
    return undefined;
  }
}

export function savedAgentEnvironment(variables: Variables, top: string, now: Date): AgentEnvironment | undefined {
  return readSaved(savedPath(variables, top), now);
}

/** The file's text with this session in it, or undefined when it says all that already. */
function amended(path: string, agent: string, variables: Variables, now: Date): string | undefined {
  const before = readSaved(path, now) ?? { salt: nameSuffix(32), secrets: [], agents: [] };
  const day = dayOf(now);
  const secrets = guardedValues(variables).map(({ name, value }) => ({ name, ...traceOf(value, before.salt), day }));
  const earlier = before.secrets.filter((old) => !secrets.some(({ digest }) => digest === old.digest));
  const session = {
    name: agent,
    locations: Object.fromEntries(LOCATIONS.flatMap((name) => variables[name] ? [[name, variables[name]]] : [])),
    has_device_key: !!variables.MAJORDOMUS_DEVICE_KEY?.trim(),
    day,
  };
  const after = JSON.stringify({
    salt: before.salt,
    secrets: [...secrets, ...earlier.slice(0, Math.max(0, MOST_SECRETS - secrets.length))],
    agents: [session, ...before.agents.filter(({ name }) => name !== agent)],
  });
  return after === JSON.stringify(before) ? undefined : `${after}\n`;
}

/** Nothing else would remove the file of a checkout that is gone. */
function removeExpired(folder: string, now: Date): void {
  for (const path of readdirSync(folder).filter((name) => name.endsWith(".json")).map((name) => join(folder, name))) {
    const written = statSync(path, { throwIfNoEntry: false })?.mtime;
    if (written && dayOf(now) - dayOf(written) > KEPT_DAYS) rmSync(path, { force: true });
  }
}

export async function saveAgentEnvironment(agent: string, variables: Variables, top: string, now: Date): Promise<void> {
  const path = savedPath(variables, top);
  // Most starts bring nothing new, and need no lock.
  if (!amended(path, agent, variables, now)) return;
  await withLock(`${path}.lock`, () => {
    const text = amended(path, agent, variables, now);
    if (text) replaceFile(path, text);
  }, PATIENCE_MS);
  removeExpired(dirname(path), now);
}
