import * as v from "valibot";
import { defineOperation, described, flag } from "../../features/operation.ts";
import { folderToServe, serveNoTools } from "./no-tools.ts";

export default defineOperation({
  command: "mcp",
  summary: "Serve the operations to a coding agent as MCP tools, on standard input and output",
  details: "An agent starts it. majordomus setup registers it.",
  example: "majordomus mcp",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    tools: v.optional(
      described(
        v.picklist(["all", "daily"]),
        "Which tools to offer: all (the default), or the few for daily work",
        "SET",
      ),
    ),
    if_set_up: flag("Offer no tools outside the clones where setup has run"),
  }),
  output: v.object({}),
  async run({ tools = "all", if_set_up }, invocation) {
    if (invocation.terminal.interactive) {
      invocation.terminal.notice("Waiting for an MCP client on standard input. Ctrl-D ends it.");
    }
    const folder = if_set_up ? folderToServe(invocation.directory, invocation.variables) : invocation.directory;
    if (folder === undefined) return serveNoTools().then(() => ({}));
    const { loadMcpServer } = await import("../servers.ts");
    await (await loadMcpServer()).serveStdio({ ...invocation, directory: folder }, tools);
    return {};
  },
  text: () => "",
});
