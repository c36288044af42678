// Messages as lines of JSON. Unlike the SDK's own transport, it answers a bad line and reads on.
// @ts-types="@modelcontextprotocol/sdk/shared/transport"
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import { ErrorCode, type JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { linesOf, TOO_LONG } from "./lines.ts";
import { type ErrorReply, readMessage, refuse } from "./messages.ts";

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
        ? refuse(ErrorCode.InvalidRequest, `The line is over ${MOST_MIB} MiB, so it was dropped.`)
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
