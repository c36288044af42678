// https://opencode.ai/docs/plugins
// OpenCode runs no hook commands. The plugin in opencode-plugin-text.ts sends its events in Claude Code's dialect.
import { join } from "node:path";
import { exists } from "../host/files.ts";
import { CLAUDE_NAMES, member, nestedEvents, readNested, tokens } from "./payloads.ts";
import type { Provider, UserFiles } from "./provider.ts";
import { filesIn, folderNamedBy } from "./user-files.ts";

const isVariable = (pair: unknown): pair is [string, string] =>
  Array.isArray(pair) && typeof pair[0] === "string" && typeof pair[1] === "string";

export const opencode: Provider = {
  name: "opencode",
  title: "OpenCode",
  signs: [".opencode", "opencode.json", "opencode.jsonc"],
  wiring: {
    file: ".opencode/plugins/majordomus.js",
    events: nestedEvents(CLAUDE_NAMES, "PreCompact"),
    tools: { event: CLAUDE_NAMES.tool, matcher: "todowrite" },
    serverFile: "opencode.json",
    // OpenCode would add this itself, and so change a committed file.
    serverHeader: { $schema: "https://opencode.ai/config.json" },
  },
  user: {
    files(variables): UserFiles {
      const folder = join(folderNamedBy(variables, "XDG_CONFIG_HOME", ".config"), "opencode");
      const server = ["opencode.json", "opencode.jsonc"].find((name) => exists(join(folder, name)));
      return filesIn(folder, "plugins/majordomus.js", server ?? "opencode.json");
    },
    approval: "Start a new session. OpenCode 1 must be started again, to load the plugin.",
  },
  approval: "Start opencode here. It loads the plugin without asking.",
  read(payload) {
    const delivery = readNested(payload, CLAUDE_NAMES);
    const [used, window] = ["used", "window"].map((part) => tokens(member(payload, "fill", part)));
    const { shell_variables: pairs } = payload;
    const shellVariables = Array.isArray(pairs) ? pairs.filter(isVariable) : undefined;
    // A session is never closed there, and the program may stay open for days.
    return { ...delivery, pauses: delivery.moment === "stop", stated: { used, window }, shellVariables };
  },
  orderly: ["exit"],
  hears: ["prompt", "tool"],
  reply: (text) => text,
  // The plugin states the fill, so no transcript is read.
  gauge: { marks: [], read: () => undefined },
};
