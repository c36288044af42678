// The MCP server in a user's own settings, which agents start in every folder. This is part of majordomus.js itself, so
// that one with no tools to offer loads no other script.
import process from "node:process";
import { withPlainNames } from "../../host/git/variables.ts";
import { folderToServe, serveNoTools } from "../mcp/no-tools.ts";

export async function runCommandLine(argv: string[]): Promise<number> {
  if (folderToServe(".", withPlainNames(process.env, process.platform))) {
    return (await import("./run.ts")).runCommandLine(argv);
  }
  await serveNoTools();
  return 0;
}
