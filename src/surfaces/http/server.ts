import { Failure } from "../../core/failure.ts";
import { errorCode, randomHex } from "../../host/files.ts";
import { type Place, servedOperations } from "../exposure.ts";
import { createApp } from "./app.ts";

const LOOPBACK = "127.0.0.1";

type Handler = (request: Request) => Response | Promise<Response>;

/** Deno's own server, which takes the same handler. */
declare const Deno: undefined | {
  serve(options: { hostname: string; port: number; onListen(address: { port: number }): void }, handler: Handler): void;
};

/** Gives the port that was taken. */
async function listen(port: number, fetch: Handler): Promise<number> {
  const address = { hostname: LOOPBACK, port };
  if (typeof Deno !== "undefined") {
    return new Promise((taken) => Deno.serve({ ...address, onListen: ({ port }) => taken(port) }, fetch));
  }
  const { serve } = await import("@hono/node-server");
  return new Promise((taken, failed) => serve({ ...address, fetch }, ({ port }) => taken(port)).on("error", failed));
}

/** Resolves once it listens. The server then keeps the process alive. */
export async function serveHttp(place: Place, port: number): Promise<Record<"url" | "page" | "token", string>> {
  const token = randomHex(48);
  const app = createApp(await servedOperations(), place, token);
  const taken = await listen(port, app.fetch).catch((cause) => {
    const remedy = cause.name === "NotCapable"
      ? `Give Deno --allow-net=${LOOPBACK}.`
      : "Pass another with --port, or none for any that is free.";
    const message = `Could not listen on port ${port} (${errorCode(cause) ?? cause.name}). ${remedy}`;
    throw new Failure("declined", "port_unavailable", message, { cause });
  });
  const url = `http://${LOOPBACK}:${taken}/`;
  // A browser sends no fragment to any server, and the page takes this one out of its address.
  return { url, page: `${url}#token=${token}`, token };
}
