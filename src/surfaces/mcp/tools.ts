// Operations as MCP tools, and their answers as tool results.
// @ts-types="@modelcontextprotocol/sdk/types"
import type { CallToolResult, Tool } from "@modelcontextprotocol/sdk/types.js";
import { asFailure, Failure } from "../../core/failure.ts";
import { byteLength, clip, lines, printable, unpainted } from "../../core/text.ts";
import type { Operation } from "../../features/operation.ts";
import { call, type CallPlace, jsonSchemaOf, wordsOf } from "../exposure.ts";

/** Room for the longest record, and a small part of a model's window. */
const MOST_TEXT = 48_000;

/** The SDK's client hangs up on a message of over 10 MiB. */
const MOST_STRUCTURED_BYTES = 8 * 1024 * 1024;

export const toolName = (operation: Operation): string =>
  ["majordomus", ...wordsOf(operation)].join("_").replaceAll("-", "_");

/** Without the output schema, which is most of a tool's size and tells a model little. */
export function briefToolOf(operation: Operation): Tool {
  return {
    name: toolName(operation),
    title: `majordomus ${operation.command}`,
    description: operation.summary,
    inputSchema: jsonSchemaOf(operation.input, "input") as Tool["inputSchema"],
    annotations: {
      readOnlyHint: operation.kind === "query",
      // Tools only add to notes, logs and the store. What takes anything away is kept to the command line.
      destructiveHint: false,
      openWorldHint: operation.network === true,
    },
  };
}

export const toolOf = (operation: Operation): Tool => ({
  ...briefToolOf(operation),
  outputSchema: jsonSchemaOf(operation.output, "output") as Tool["outputSchema"],
});

function tooLarge({ command }: Operation, summary: string): Failure {
  const cause = `majordomus ${command} ran, but its result is too large for one message`;
  return new Failure("declined", "result_too_large", `${cause}. Run it with --json for all of it.\n${summary}`);
}

/** The text is what a person would read, with long lists cut. The structured content is what `--json` prints. */
export async function callTool(operation: Operation, given: unknown, place: CallPlace): Promise<CallToolResult> {
  try {
    const { input, output, notices } = await call(operation, given, place);
    const said = lines(operation.text(output, unpainted, input), notices).trim();
    const text = clip(printable(said), MOST_TEXT) || "There is nothing to report.";
    if (byteLength(JSON.stringify(output)) > MOST_STRUCTURED_BYTES) throw tooLarge(operation, text);
    return { content: [{ type: "text", text }], structuredContent: output as Record<string, unknown> };
  } catch (error) {
    const { code, message } = asFailure(error);
    return { isError: true, content: [{ type: "text", text: JSON.stringify({ error: { code, message } }) }] };
  }
}
