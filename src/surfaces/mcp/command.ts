import * as v from "valibot";
import { defineOperation, described } from "../../features/operation.ts";

export default defineOperation({
  command: "mcp",
  summary: "Serve the operations to a coding agent as MCP tools, on standard input and output",
  details: "An agent starts it. Run majordomus capture install to register it.",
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
  }),
  output: v.object({}),
  async run({ tools = "all" }, invocation) {
    if (invocation.terminal.interactive) {
      invocation.terminal.notice("Waiting for an MCP client on standard input. Ctrl-D ends it.");
    }
    const { loadMcpServer } = await import("../servers.ts");
    await (await loadMcpServer()).serveStdio(invocation, tools);
    return {};
  },
  text: () => "",
});
