// https://opencode.ai/docs/plugins
// OpenCode runs no hook commands. The plugin in opencode-plugin.ts sends its events in Claude Code's dialect.
import { CLAUDE_NAMES, member, nestedEvents, readNested, tokens } from "./payloads.ts";
import type { Provider } from "./provider.ts";

export const opencode: Provider = {
  name: "opencode",
  title: "OpenCode",
  signs: { paths: [".opencode", "opencode.json", "opencode.jsonc"], home: ".config/opencode" },
  wiring: {
    file: ".opencode/plugins/majordomus.js",
    events: nestedEvents(CLAUDE_NAMES, "PreCompact"),
    tools: { event: CLAUDE_NAMES.tool, matcher: "todowrite" },
    serverFile: "opencode.json",
    // OpenCode would add this itself, and so change a committed file.
    serverHeader: { $schema: "https://opencode.ai/config.json" },
  },
  approval: "Start opencode here. It loads the plugin without asking.",
  read(payload) {
    const delivery = readNested(payload, CLAUDE_NAMES);
    const [used, window] = ["used", "window"].map((part) => tokens(member(payload, "fill", part)));
    // A session is never closed there, and the program may stay open for days.
    return { ...delivery, pauses: delivery.moment === "stop", stated: { used, window } };
  },
  orderly: ["exit"],
  hears: ["prompt", "tool"],
  reply: (text) => text,
  // The plugin states the fill, so no transcript is read.
  gauge: { marks: [], read: () => undefined },
};
