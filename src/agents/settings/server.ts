// Our entry among an agent's MCP servers: JSON for most, TOML for Codex.
import { Failure } from "../../core/failure.ts";
import { EARLIER_SERVER_COMMANDS, type ServerCommand, serverCommand, userServerCommand } from "../hook-command.ts";
import type { Provider, Wiring } from "../provider.ts";
import { JsonSettings, type Path } from "./json.ts";

const isOpenCode = (file: string): boolean => /\bopencode\.jsonc?$/.test(file);

const pathIn = (file: string): Path => [isOpenCode(file) ? "mcp" : "mcpServers", "majordomus"];

/** The table's header and its lines of `key = value`, with the blank line that sets it off. */
const TABLE =
  /(^\r?\n)?^[ \t]*\[mcp_servers\."?majordomus"?(\.[^\]\n]+)?\].*(\r?\n|$)(([ \t]*(#.*)?\r?\n)*[ \t]*[\w"'\]-].*(\r?\n|$))*/gm;

/** A table cannot be added to a value that is written inline, nor a name given twice. */
const INLINE = /^[ \t]*(mcp_servers[ \t]*=|(mcp_servers\.)?"?majordomus"?[ \t]*[=.])/m;

const isToml = (file: string): boolean => file.endsWith(".toml");

function entry(file: string, text: string | undefined): string | undefined {
  return isToml(file) ? text?.match(TABLE)?.join("") : JSON.stringify(new JsonSettings(file, text).get(pathIn(file)));
}

export const hasServer = (file: string, text: string | undefined): boolean => entry(file, text) !== undefined;

/** Text, or a list of texts. */
const tomlValue = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(tomlValue).join(", ")}]` : JSON.stringify(value);

function withTable(file: string, text: string, server: Record<string, unknown>): string {
  if (INLINE.test(text)) {
    const remedy = "Write its servers as [mcp_servers.NAME] tables first.";
    throw new Failure("declined", "agent_settings_invalid", `${file} lists MCP servers inline. ${remedy}`);
  }
  const gap = text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  const rows = Object.entries(server).map(([key, value]) => `${key} = ${tomlValue(value)}\n`);
  const table = `${gap}[mcp_servers.majordomus]\n${rows.join("")}`;
  return text + (text.includes("\r\n") ? table.replaceAll("\n", "\r\n") : table);
}

/** OpenCode takes the program and its arguments as one list. */
const membersOf = (file: string, { command, args }: ServerCommand): Record<string, string | string[]> =>
  isOpenCode(file) ? { type: "local", command: [command, ...args] } : { command, args };

/** Replaces the command and its arguments if they are those of `old`, word for word. All else in the entry stays. */
function upgraded(file: string, text: string, old: ServerCommand, next: ServerCommand): string {
  const [before, after] = [old, next].map((command) => Object.entries(membersOf(file, command)));
  if (isToml(file)) {
    const [from, to] = [before, after].map((rows) => rows.map(([key, value]) => `${key} = ${tomlValue(value)}`));
    if (!from.every((row) => entry(file, text)!.includes(row))) return text;
    return text.replace(TABLE, (table) => from.reduce((done, row, at) => done.replace(row, () => to[at]), table));
  }
  const settings = new JsonSettings(file, text);
  const at = (key: string): Path => [...pathIn(file), key];
  if (before.some(([key, value]) => JSON.stringify(settings.get(at(key))) !== JSON.stringify(value))) return text;
  for (const [key, value] of after) {
    if (typeof value === "string") settings.set(at(key), value);
    else {
      const present = (settings.get(at(key)) as string[]).length;
      value.forEach((word, n) => n < present ? settings.set([...at(key), n], word) : settings.append(at(key), word));
    }
  }
  return settings.text;
}

function withEntry(
  { serverHeader }: Wiring,
  file: string,
  text: string | undefined,
  server: Record<string, unknown>,
): string {
  if (isToml(file)) return withTable(file, text ?? "", server);
  const settings = new JsonSettings(file, text);
  const isNew = !text?.trim();
  if (isNew && serverHeader) Object.entries(serverHeader).forEach(([key, value]) => settings.add([key], value));
  settings.add(pathIn(file), server);
  return settings.text;
}

/** An entry that is already there is kept. Only a command that an earlier install wrote is brought up to date. */
export function withServer(wiring: Wiring, text: string | undefined, platform: string): string {
  const { serverFile: file, serverMembers } = wiring;
  const command = serverCommand(platform);
  if (!hasServer(file, text)) return withEntry(wiring, file, text, { ...membersOf(file, command), ...serverMembers });
  const older = [...EARLIER_SERVER_COMMANDS, ...platform === "win32" ? [serverCommand("linux")] : []];
  return older.reduce((done, old) => upgraded(file, done, old, command), text!);
}

export const userServerEntry = ({ wiring, user }: Provider, platform: string): Record<string, unknown> => (
  { ...membersOf(wiring.serverFile, userServerCommand(platform)), ...wiring.serverMembers, ...user.serverMembers }
);

export const withUserServer = (provider: Provider, file: string, text: string | undefined, platform: string): string =>
  hasServer(file, text) ? text! : withEntry(provider.wiring, file, text, userServerEntry(provider, platform));

/** Undefined when nothing of the user's is left. */
export function withoutServer(
  { serverFile, serverHeader }: Wiring,
  text: string,
  file = serverFile,
): string | undefined {
  if (!/majordomus(\.js)?(\W+args)?\W+mcp\b/.test(entry(file, text) ?? "")) return text;
  if (isToml(file)) return text.replace(TABLE, "") || undefined;
  const settings = new JsonSettings(file, text);
  settings.remove(pathIn(file));
  settings.prune(pathIn(file).slice(0, 1));
  return settings.remains(serverHeader);
}
