// Our entry among an agent's MCP servers: JSON for most, TOML for Codex.
import { Failure } from "../../core/failure.ts";
import { SERVER } from "../hook-command.ts";
import { JsonSettings } from "./json.ts";

const PATH = ["mcpServers", "majordomus"];

/** The table's header and its lines of `key = value`, with the blank line that sets it off. */
const TABLE =
  /(^\r?\n)?^[ \t]*\[mcp_servers\."?majordomus"?(\.[^\]\n]+)?\].*(\r?\n|$)(([ \t]*(#.*)?\r?\n)*[ \t]*[\w"'\]-].*(\r?\n|$))*/gm;

/** A table cannot be added to a value that is written inline, nor a name given twice. */
const INLINE = /^[ \t]*(mcp_servers[ \t]*=|(mcp_servers\.)?"?majordomus"?[ \t]*[=.])/m;

const isToml = (file: string): boolean => file.endsWith(".toml");

function entry(file: string, text: string | undefined): string | undefined {
  return isToml(file) ? text?.match(TABLE)?.join("") : JSON.stringify(new JsonSettings(file, text).get(PATH));
}

export const hasServer = (file: string, text: string | undefined): boolean => entry(file, text) !== undefined;

function withTable(file: string, text: string): string {
  if (INLINE.test(text)) {
    const remedy = "Write its servers as [mcp_servers.NAME] tables first.";
    throw new Failure("declined", "agent_settings_invalid", `${file} lists MCP servers inline. ${remedy}`);
  }
  const gap = text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  const args = SERVER.args.map((word) => JSON.stringify(word)).join(", ");
  const table = `${gap}[mcp_servers.majordomus]\ncommand = "${SERVER.command}"\nargs = [${args}]\n`;
  return text + (text.includes("\r\n") ? table.replaceAll("\n", "\r\n") : table);
}

/** A server of that name that is there is the user's to keep. */
export function withServer(file: string, text: string | undefined): string {
  if (hasServer(file, text)) return text!;
  if (isToml(file)) return withTable(file, text ?? "");
  const settings = new JsonSettings(file, text);
  settings.add(PATH, SERVER);
  return settings.text;
}

/** Undefined when nothing of the user's is left. */
export function withoutServer(file: string, text: string): string | undefined {
  if (!/majordomus(\.js)?(\W+args)?\W+mcp\b/.test(entry(file, text) ?? "")) return text;
  if (isToml(file)) return text.replace(TABLE, "") || undefined;
  const settings = new JsonSettings(file, text);
  settings.remove(PATH);
  settings.prune(PATH.slice(0, 1));
  return settings.remains();
}
