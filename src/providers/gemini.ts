// https://github.com/google-gemini/gemini-cli/tree/main/docs/hooks
import { envelope, type Names, nestedEntry, nestedEvents, readNested } from "./nested.ts";
import { type Fill, member, type Provider, tokens } from "./provider.ts";

const NAMES: Names = { start: "SessionStart", prompt: "BeforeAgent", tool: "AfterTool", stop: "AfterAgent" };
const WINDOW = 1_048_576;

function readRow(row: unknown): Fill | undefined {
  const used = tokens(member(row, "tokens", "input"));
  return used > 0 ? { used, window: WINDOW } : undefined;
}

export const gemini: Provider = {
  name: "gemini",
  title: "Gemini CLI",
  signs: { paths: [".gemini", "GEMINI.md"], home: ".gemini" },
  wiring: {
    file: ".gemini/settings.json",
    events: nestedEvents(NAMES, "PreCompress"),
    // Milliseconds, unlike the others.
    entry: (command) => nestedEntry(command, 10_000),
    serverFile: ".gemini/settings.json",
  },
  approval: "Start gemini here and trust the folder; /hooks lists what it loaded.",
  read: (payload) => readNested(payload, NAMES),
  orderly: ["exit", "clear", "logout", "prompt_input_exit"],
  compactsUnasked: true,
  hears: ["prompt", "tool", "stop"],
  reply: (text, at) => at === "stop" ? JSON.stringify({ decision: "deny", reason: text }) : envelope(NAMES[at], text),
  gauge: { marks: ["\"tokens\""], read: readRow, usable: 0.5 },
};
