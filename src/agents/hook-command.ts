// The commands that go into agents' settings. They are the same on every machine, so that the files can be committed,
// and must stay the same from release to release, since Codex withdraws its approval from a hook that changes.
import { readText } from "../host/files.ts";
import { DRAIN, LOST } from "../host/launcher-text.ts";
import { gitAlias, IF_SET_UP, LAUNCHER } from "../host/launcher.ts";
import type { EventName, Provider } from "./provider.ts";

const MISSING = "This project uses majordomus for handovers, but it is not installed here, so there is no briefing.";

const hookWords = ({ name }: Provider, event: EventName): string =>
  `capture session --provider ${name} --event ${event}`;

/**
 * No `$NAME` appears, because some agents expand those in their settings before a shell sees them. What is written on
 * Windows works for teammates elsewhere too.
 */
export function hookCommand(provider: Provider, event: EventName, platform: string): string {
  const words = hookWords(provider, event);
  const notice = event === "start" && provider.reply(MISSING, event);
  if (platform === "win32") {
    // The three shells agree on double quotation marks only while there are no more of them inside.
    const missing = notice ? `printf '${notice.replaceAll("\"", "\\042")}\\n'` : "true";
    const alias = gitAlias(`{ ${LAUNCHER} ${words} || majordomus ${words} || ${missing}; } 2>/dev/null`);
    return `git -c "${alias}" majordomus`;
  }
  const missing = notice ? `echo ${JSON.stringify(notice)}` : "true";
  return `sh -c '{ ${LAUNCHER} "$@" || majordomus "$@" || ${missing}; } 2>/dev/null' majordomus ${words}`;
}

/** For a user's own settings. It is silent without the launcher, since people copy those files to other machines. */
export function userHookCommand(provider: Provider, event: EventName, platform: string): string {
  const words = `${hookWords(provider, event)} ${IF_SET_UP}`;
  return platform === "win32"
    ? `git -c "${gitAlias(`{ ${LAUNCHER} ${words} || ${DRAIN}; } 2>/dev/null`)}" majordomus`
    : `sh -c '{ ${LAUNCHER} "$@" || ${DRAIN}; } 2>/dev/null' majordomus ${words}`;
}

/** What the launcher prints at each agent's start when it cannot find the program. */
export const lostNotices = (providers: Provider[]): Record<string, string> =>
  Object.fromEntries(
    providers.map((one) => [hookWords(one, "start"), one.reply(`${LOST}. Tell the user so, once.`, "start")]),
  );

export interface ServerCommand {
  command: string;
  args: string[];
}

const throughShell = (script: string, platform: string): ServerCommand =>
  platform === "win32"
    ? { command: "git", args: ["-c", gitAlias(script), "majordomus"] }
    : { command: "sh", args: ["-c", script] };

export const serverCommand = (platform: string): ServerCommand =>
  throughShell(
    `test -x ${LAUNCHER} && exec ${LAUNCHER} mcp --tools daily; exec majordomus mcp --tools daily`,
    platform,
  );

const USER_SERVER_WORDS = `mcp --tools daily ${IF_SET_UP}`;

export const userServerCommand = (platform: string): ServerCommand =>
  throughShell(`exec ${LAUNCHER} ${USER_SERVER_WORDS}`, platform);

const retrying = (program: string): string => `${program} mcp --tools daily || { test $? = 2 && exec ${program} mcp; }`;

/**
 * Commands that may still be installed in agents' settings. An install brings an entry with one of these up to date.
 */
export const EARLIER_SERVER_COMMANDS: ServerCommand[] = [
  `test -x ${LAUNCHER} && exec ${LAUNCHER} mcp; exec majordomus mcp`,
  `if test -x ${LAUNCHER}; then ${retrying(LAUNCHER)}; else ${retrying("majordomus")}; fi`,
].map((script) => ({ command: "sh", args: ["-c", script] }));

/** Our entries are known by their command: agents rewrite their settings and drop members that they do not know. */
export const isOurHook = (text: string): boolean => /\bmajordomus(\.js)?["']? capture session --provider\b/.test(text);

/** Whether one of the agent's own files has a hook of ours for the event, without the cost of parsing it. */
export const holdsHook = (path: string, provider: Provider, event: EventName): boolean =>
  readText(path)?.includes(` ${hookWords(provider, event)}`) ?? false;

export const holdsUserServer = (path: string): boolean => readText(path)?.includes(USER_SERVER_WORDS) ?? false;
