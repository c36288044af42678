// The least of four model APIs that their clients accept. An answer is `{text}` or `{command}`, with `tokens` in use.
// It may also be `{own, input}`, a call of one of the client's own tools, or `{tool, input}`, a call of our MCP server.
let serial = 0;

const named = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
const unnamed = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");

function anthropic({ text, command, own, tool, input = { command }, tokens }, { model }) {
  const name = own ?? (tool ? `mcp__majordomus__${tool}` : command && "Bash");
  const usage = { input_tokens: 10, cache_read_input_tokens: tokens - 10, output_tokens: 5 };
  const [content_block, delta] = name
    ? [
      { type: "tool_use", id: `toolu_${++serial}`, name, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ]
    : [{ type: "text", text: "" }, { type: "text_delta", text }];
  const message = { id: `msg_${++serial}`, type: "message", role: "assistant", model, content: [], usage };
  return named([
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: name ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ]);
}

function google({ text, command, own, tool, input, tokens }) {
  const call = input
    ? { name: own ?? `mcp_majordomus_${tool}`, args: input }
    : { name: "run_shell_command", args: { command } };
  const part = input || command ? { functionCall: call } : { text };
  return unnamed([{
    candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: tokens, candidatesTokenCount: 5, totalTokenCount: tokens + 5 },
  }]);
}

function responses({ text, command, own, tool, input, tokens }) {
  const id = `resp_${++serial}`;
  const call = input
    ? { namespace: tool && "mcp__majordomus", name: own ?? tool, arguments: JSON.stringify(input) }
    : { name: "exec_command", arguments: JSON.stringify({ cmd: command, login: false }) };
  const item = input || command
    ? { type: "function_call", call_id: id, ...call }
    : { type: "message", id: `msg_${serial}`, role: "assistant", content: [{ type: "output_text", text }] };
  const usage = { input_tokens: tokens, output_tokens: 5, total_tokens: tokens + 5 };
  return named([
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage } },
  ]);
}

function completions({ text, command, own, tool, input, tokens }, { model, tools = [] }) {
  const chunk = { id: `chat_${++serial}`, object: "chat.completion.chunk", created: 1, model };
  // Each client has its own name for the shell, and its own prefix for our tools.
  const isMeant = (name) => tool ? name?.endsWith(tool) : name === "bash" || name === "shell";
  const name = own ?? tools.map((offered) => offered.function?.name).find(isMeant);
  const call = { name, arguments: JSON.stringify(input ?? { command, description: "Run it" }) };
  const isCall = own || tool || command;
  const tool_calls = [{ index: 0, id: chunk.id, type: "function", function: call }];
  const usage = { prompt_tokens: tokens, completion_tokens: 5, total_tokens: tokens + 5 };
  return unnamed([
    {
      ...chunk,
      choices: [{ index: 0, delta: { role: "assistant", ...isCall ? { tool_calls } : { content: text } } }],
    },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: isCall ? "tool_calls" : "stop" }], usage },
  ]) + "data: [DONE]\n\n";
}

/** By the end of a request's path. */
export const DIALECTS = {
  "/messages": anthropic,
  ":streamGenerateContent": google,
  "/responses": responses,
  "/chat/completions": completions,
};
