// Checks a line from the client before the SDK sees it. The SDK would drop a bad one in silence, or answer with its
// schema's whole report as an internal error.
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  CallToolRequestSchema,
  ErrorCode,
  InitializeRequestSchema,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  JSONRPCRequestSchema,
  ListToolsRequestSchema,
  PingRequestSchema,
  type RequestId,
  RequestIdSchema,
} from "@modelcontextprotocol/sdk/types.js";

/** Every request that the server has a handler for. */
const REQUESTS = [InitializeRequestSchema, PingRequestSchema, ListToolsRequestSchema, CallToolRequestSchema];

/** The SDK's own type lacks the null id, which JSON-RPC gives to an error whose request is unknown. */
export interface ErrorReply {
  jsonrpc: "2.0";
  id: RequestId | null;
  error: { code: ErrorCode; message: string };
}

/** A message for the SDK, an error for the client, or neither. */
export interface Incoming {
  message?: JSONRPCMessage;
  reply?: ErrorReply;
}

export function refuse(code: ErrorCode, message: string, id: RequestId | null = null): Incoming {
  return { reply: { jsonrpc: "2.0", id, error: { code, message } } };
}

function readRequest(request: Record<string, unknown>, id: RequestId): Incoming {
  const schema = REQUESTS.find(({ shape }) => shape.method.value === request.method);
  if (!schema) return refuse(ErrorCode.MethodNotFound, "Method not found", id);
  const { error } = schema.safeParse(request);
  if (error) {
    // Deeper than this a key may be the client's own text.
    const member = error.issues[0].path.slice(0, 3).join(".");
    return refuse(ErrorCode.InvalidParams, `In ${request.method}, ${member} is missing or of the wrong type.`, id);
  }
  const message = JSONRPCRequestSchema.parse(request);
  // This server offers no tasks, so a call that asks for one runs as any other. The SDK would fail it.
  delete message.params?.task;
  return { message };
}

function readObject(value: Record<string, unknown>): Incoming {
  const isResponse = !("method" in value) && ("result" in value || "error" in value);
  const id = RequestIdSchema.safeParse(value.id).data;
  if (!isResponse && !JSONRPCMessageSchema.safeParse({ ...value, ..."params" in value && { params: {} } }).success) {
    return refuse(ErrorCode.InvalidRequest, "The message is not a JSON-RPC 2.0 request or notification.", id);
  }
  // A response or a notification is never answered, even when it is faulty.
  if (isResponse || id === undefined) return { message: JSONRPCMessageSchema.safeParse(value).data };
  return readRequest(value, id);
}

export function readMessage(line: string): Incoming {
  if (line.trim() === "") return {};
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    // The parser's message would quote the line.
    return refuse(ErrorCode.ParseError, "The line is not JSON.");
  }
  if (Array.isArray(value)) return refuse(ErrorCode.InvalidRequest, "Send one message on each line, not a batch.");
  if (typeof value === "object" && value !== null) return readObject(value as Record<string, unknown>);
  return refuse(ErrorCode.InvalidRequest, "A message must be a JSON object.");
}
