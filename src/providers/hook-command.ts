// The commands that go into agents' settings. They are the same on every machine, so that the files can be committed,
// and must stay the same from release to release, since Codex withdraws its approval from a hook that changes.
import { join } from "node:path";
import { readText } from "../host/files.ts";
import { LAUNCHER } from "../host/launcher.ts";
import type { EventName, Provider } from "./provider.ts";

const MISSING = "This project uses majordomus for handovers, but it is not installed here, so there is no briefing.";

/** No `$NAME` appears, because some agents expand those in their settings before a shell sees them. */
export function hookCommand(provider: Provider, event: EventName): string {
  const missing = event === "start" ? `echo ${JSON.stringify(provider.reply(MISSING, event))}` : "true";
  const script = `{ ${LAUNCHER} "$@" || majordomus "$@" || ${missing}; } 2>/dev/null`;
  return `sh -c '${script}' majordomus capture session --provider ${provider.name} --event ${event}`;
}

export const SERVER = {
  command: "sh",
  args: ["-c", `test -x ${LAUNCHER} && exec ${LAUNCHER} mcp; exec majordomus mcp`],
};

/** Our entries are known by their command: agents rewrite their settings and drop members that they do not know. */
export const isOurHook = (text: string): boolean => /\bmajordomus(\.js)?["']? capture session --provider\b/.test(text);

/** Whether the agent's own file has a hook of ours for the event, without the cost of parsing it. */
export function hasOwnHook(top: string, provider: Provider, event: EventName): boolean {
  const text = readText(join(top, provider.wiring.file)) ?? "";
  return text.includes(` capture session --provider ${provider.name} --event ${event}`);
}
