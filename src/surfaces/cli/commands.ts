// Every command, and how they are grouped for a reader. Help, completions and the manual share this.
import { OPERATIONS, type Registry } from "../../features/registry.ts";

/** The operations, and the commands that belong to a surface. */
export const COMMANDS: Registry = {
  ...OPERATIONS,
  "completions": () => import("./completions.ts").then((loaded) => loaded.default),
  "mcp": () => import("../mcp/command.ts").then((loaded) => loaded.default),
  "serve": () => import("../http/command.ts").then((loaded) => loaded.default),
};

export const PURPOSE = "Carry AI coding work between agents and machines, as signed records in a git ref.";

/** Words that only lead to commands. */
export const GROUPS: Record<string, string> = {
  "capture": "Set up the hooks of coding agents",
  "continuity": "Publish, sync, resume, read and verify records",
  "continuity trust": "Say whose records count",
  "decision": "Record and read decisions",
  "question": "Record and answer open questions",
  "session": "Open and close episodes yourself",
};

/** Every first word, under a heading. */
export const TOPICS: Record<string, string[]> = {
  "Every day": ["setup", "leave", "arrive", "status", "done"],
  "Looking back and syncing": ["search", "log", "sync"],
  "Setting up": ["pair", "init", "capture", "doctor", "preflight", "completions"],
  "Work in this checkout": [
    "start",
    "handover",
    "checkpoint",
    "decision",
    "question",
    "finish",
    "context",
    "history",
    "session",
    "watch",
  ],
  "Records": ["continuity"],
  "Servers": ["serve", "mcp"],
};

const isFlag = (word: string): boolean => word.startsWith("--");

function following(words: string[]): string[] {
  const parts = Object.keys(COMMANDS).map((command) => command.split(" "));
  const next = parts.filter((part) => words.every((word, at) => part[at] === word)).map((part) => part[words.length]);
  return [...new Set(next)].filter((word) => word !== undefined);
}

/** The words that can come next on the way to a command. */
export const wordsAfter = (words: string[]): string[] => following(words).filter((word) => !isFlag(word));

/** The words of a command, less the flag that picks one of its forms. */
export const stemOf = (command: string): string[] => command.split(" ").filter((word) => !isFlag(word));

/** The flags that pick a form of this command, as `--list` does for `handover`. */
export const formsOf = (command: string): string[] => following(stemOf(command)).filter(isFlag);

/** The one line about a command or a group. */
export async function summaryOf(name: string): Promise<string> {
  return GROUPS[name] ?? (await COMMANDS[name]()).summary;
}
