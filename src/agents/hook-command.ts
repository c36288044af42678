// The commands that go into agents' settings. They are the same on every machine, so that the files can be committed,
// and must stay the same from release to release, since Codex withdraws its approval from a hook that changes.
import { join } from "node:path";
import { readText } from "../host/files.ts";
import { gitAlias, LAUNCHER } from "../host/launcher.ts";
import type { EventName, Provider } from "./provider.ts";

const MISSING = "This project uses majordomus for handovers, but it is not installed here, so there is no briefing.";

/**
 * No `$NAME` appears, because some agents expand those in their settings before a shell sees them. What is written on
 * Windows works for teammates elsewhere too.
 */
export function hookCommand(provider: Provider, event: EventName, platform: string): string {
  const words = `capture session --provider ${provider.name} --event ${event}`;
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

export interface ServerCommand {
  command: string;
  args: string[];
}

export function serverCommand(platform: string): ServerCommand {
  const script = `test -x ${LAUNCHER} && exec ${LAUNCHER} mcp --tools daily; exec majordomus mcp --tools daily`;
  return platform === "win32"
    ? { command: "git", args: ["-c", gitAlias(script), "majordomus"] }
    : { command: "sh", args: ["-c", script] };
}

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

/** Whether the agent's own file has a hook of ours for the event, without the cost of parsing it. */
export function hasOwnHook(top: string, provider: Provider, event: EventName): boolean {
  const text = readText(join(top, provider.wiring.file)) ?? "";
  return text.includes(` capture session --provider ${provider.name} --event ${event}`);
}
