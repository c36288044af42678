// https://github.com/google-gemini/gemini-cli/tree/main/docs/hooks
import { basename, dirname, join } from "node:path";
import { lastWriteIn, modifiedAt } from "../host/files.ts";
import { envelope, firstText, member, type Names, nestedEntry, nestedEvents, readNested, tokens } from "./payloads.ts";
import type { Fill, Payload, Provider } from "./provider.ts";
import { filesIn, folderNamedBy } from "./user-files.ts";

const NAMES: Names = { start: "SessionStart", prompt: "BeforeAgent", tool: "AfterTool", stop: "AfterAgent" };
const WINDOW = 1_048_576;

function readRow(row: unknown): Fill | undefined {
  const used = tokens(member(row, "tokens", "input"));
  return used > 0 ? { used, window: WINDOW } : undefined;
}

/**
 * A subagent's payload is the same as its parent's. But it keeps a transcript of its own, in a folder named after the
 * session, and the parent's is not written to while it works.
 */
function isFromSubagent({ hook_event_name: event, session_id, transcript_path, tool_name }: Payload): boolean {
  const [session, transcript] = [firstText(session_id), firstText(transcript_path)];
  if (!session || !transcript) return false;
  if (event !== NAMES.tool && event !== "PreCompress") return false;
  if (basename(dirname(transcript)) === session) return true;
  const [parent = Infinity, child = 0] = [modifiedAt(transcript), lastWriteIn(join(dirname(transcript), session))];
  return tool_name !== "invoke_agent" && child > parent;
}

/** Gemini CLI turns each `>` in a hook's context into `&gt;`, so quotations are marked with a bar. */
const withBars = (text: string): string => text.replace(/(?<=^|^Lines that start with )>/gm, "|");

export const gemini: Provider = {
  name: "gemini",
  title: "Gemini CLI",
  signs: [".gemini", "GEMINI.md"],
  wiring: {
    file: ".gemini/settings.json",
    events: nestedEvents(NAMES, "PreCompress"),
    tools: { event: NAMES.tool, matcher: "write_todos" },
    // Milliseconds, unlike the others.
    entry: (command) => nestedEntry(command, 10_000),
    serverFile: ".gemini/settings.json",
    // Gemini CLI drops a variable whose name sounds secret, as this one does, unless it is named here.
    serverMembers: { env: { SSH_AUTH_SOCK: "${SSH_AUTH_SOCK}" } },
  },
  user: {
    files: (variables) =>
      filesIn(join(folderNamedBy(variables, "GEMINI_CLI_HOME"), ".gemini"), "settings.json", "settings.json"),
    approval: "Start a new session, in a folder that you have told it to trust.",
  },
  mcpClient: { name: "gemini-cli-mcp-client", cutsEnvironment: true, parsesText: true },
  approval: "Start gemini here and trust the folder; /hooks lists what it loaded.",
  read: (payload) => ({ ...readNested(payload, NAMES), subagent: isFromSubagent(payload) }),
  orderly: ["exit", "clear", "logout", "prompt_input_exit"],
  compactsUnasked: true,
  hears: ["prompt", "tool", "stop"],
  reply: (text, at) =>
    at === "stop" ? JSON.stringify({ decision: "deny", reason: text }) : envelope(NAMES[at], withBars(text)),
  gauge: { marks: ["\"tokens\""], read: readRow, usable: 0.5 },
};
