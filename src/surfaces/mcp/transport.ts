// Sends and reads MCP messages as lines of JSON, and checks each before the SDK sees it. The SDK's own transport would
// drop a bad line in silence, or answer with its schema's whole report as an internal error.
import { Buffer } from "node:buffer";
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
// @ts-types="@modelcontextprotocol/sdk/shared/transport"
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";

const LINE_FEED = 10;

/** Stands for a line that passed the limit. */
export const TOO_LONG = Symbol("too long");

/** Cuts a stream of bytes into lines, and never holds more of one than `mostBytes`. */
export async function* linesOf(
  input: AsyncIterable<Uint8Array>,
  mostBytes: number,
): AsyncGenerator<string | typeof TOO_LONG> {
  let pieces: Uint8Array[] = [];
  let size = 0;
  const add = (piece: Uint8Array): void => {
    size += piece.length;
    if (size > mostBytes) pieces = [];
    else pieces.push(piece);
  };
  const take = (): string | typeof TOO_LONG => {
    const line = size > mostBytes ? TOO_LONG : Buffer.concat(pieces).toString();
    [pieces, size] = [[], 0];
    return line;
  };
  for await (const chunk of input) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      add(chunk.subarray(start, end));
      yield take();
      start = end + 1;
    }
    add(chunk.subarray(start));
  }
  if (size > 0) yield take();
}

/** Every request that the server has a handler for. */
const REQUESTS = [InitializeRequestSchema, PingRequestSchema, ListToolsRequestSchema, CallToolRequestSchema];

/** The SDK's own type lacks the null id, which JSON-RPC gives to an error whose request is unknown. */
interface ErrorReply {
  jsonrpc: "2.0";
  id: RequestId | null;
  error: { code: ErrorCode; message: string };
}

/** A message for the SDK, an error for the client, or neither. */
interface Incoming {
  message?: JSONRPCMessage;
  reply?: ErrorReply;
}

function refusalReply(code: ErrorCode, message: string, id: RequestId | null = null): Incoming {
  return { reply: { jsonrpc: "2.0", id, error: { code, message } } };
}

function readRequest(request: Record<string, unknown>, id: RequestId): Incoming {
  const schema = REQUESTS.find(({ shape }) => shape.method.value === request.method);
  if (!schema) return refusalReply(ErrorCode.MethodNotFound, "Method not found", id);
  const { error } = schema.safeParse(request);
  if (error) {
    // A deeper key may be the client's own text, and so a secret.
    const member = error.issues[0].path.slice(0, 3).join(".");
    return refusalReply(
      ErrorCode.InvalidParams,
      `In ${request.method}, ${member} is missing or of the wrong type.`,
      id,
    );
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
    return refusalReply(ErrorCode.InvalidRequest, "The message is not a JSON-RPC 2.0 request or notification.", id);
  }
  // A response or a notification is never answered, even when it is faulty.
  if (isResponse || id === undefined) return { message: JSONRPCMessageSchema.safeParse(value).data };
  return readRequest(value, id);
}

function readMessage(line: string): Incoming {
  if (line.trim() === "") return {};
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    // The parser's message would quote the line.
    return refusalReply(ErrorCode.ParseError, "The line is not JSON.");
  }
  if (Array.isArray(value)) {
    return refusalReply(ErrorCode.InvalidRequest, "Send one message on each line, not a batch.");
  }
  if (typeof value === "object" && value !== null) return readObject(value as Record<string, unknown>);
  return refusalReply(ErrorCode.InvalidRequest, "A message must be a JSON object.");
}

const MOST_MIB = 10;

export class LineTransport implements Transport {
  onmessage?: Transport["onmessage"];
  readonly #write: (line: string) => void;

  constructor(write: (line: string) => void) {
    this.#write = write;
  }

  /** Ends with the input, and leaves the transport open so that calls under way can still answer. */
  async read(input: AsyncIterable<Uint8Array>): Promise<void> {
    for await (const line of linesOf(input, MOST_MIB * 1024 * 1024)) {
      const { message, reply } = line === TOO_LONG
        ? refusalReply(ErrorCode.InvalidRequest, `The line is over ${MOST_MIB} MiB, so it was dropped.`)
        : readMessage(line);
      if (reply) await this.send(reply);
      if (message) this.onmessage?.(message);
    }
  }

  send(message: JSONRPCMessage | ErrorReply): Promise<void> {
    return Promise.resolve(this.#write(`${JSON.stringify(message)}\n`));
  }

  // The SDK asks for these two, but the streams are the caller's to open and close.
  async start(): Promise<void> {}
  async close(): Promise<void> {}
}
