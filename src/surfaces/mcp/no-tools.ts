// What a user's MCP server is outside the clones that are set up. It has to answer, or the agent would report a failed
// server in every such folder. The SDK is not used, since loading it takes several times as long as Node's own start.
import { VERSION } from "../../core/version.ts";
import { answerLines } from "../../host/descriptors.ts";
import { SERVER_FOLDER } from "../../host/environment.ts";
import { exists } from "../../host/files.ts";
import type { Variables } from "../../host/git/variables.ts";
import { isInSetUpClone } from "../../host/set-up-clones.ts";

/** The folder of the agent's session, if that is in a clone that is set up. */
export function folderToServe(directory: string, variables: Variables): string | undefined {
  const named = variables[SERVER_FOLDER];
  const folder = named && exists(named) ? named : directory;
  return isInSetUpClone(folder, variables) ? folder : undefined;
}

/** With no tools, every version of the protocol is the same to us. */
function outcome(method: unknown, protocolVersion: unknown): object {
  if (method === "initialize") {
    return {
      result: { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "majordomus", version: VERSION } },
    };
  }
  if (method === "tools/list") return { result: { tools: [] } };
  if (method === "ping") return { result: {} };
  return { error: { code: -32601, message: "There are no tools in this folder. majordomus setup turns them on." } };
}

function answer(line: string): object | undefined {
  try {
    const { id, method, params } = JSON.parse(line);
    return id === undefined || !method ? undefined : { id, ...outcome(method, params?.protocolVersion) };
  } catch {
    return { id: null, error: { code: -32700, message: "That is no JSON-RPC message." } };
  }
}

export const serveNoTools = (): Promise<void> =>
  answerLines((line) => {
    const reply = answer(line);
    return reply && JSON.stringify({ jsonrpc: "2.0", ...reply });
  });
