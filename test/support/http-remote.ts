// Real smart HTTP on loopback: `git http-backend` behind the least server that can run it.
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";

function backend(world, request, input) {
  const { pathname, search } = new URL(request.url, "http://127.0.0.1");
  const env = {
    ...world.remote.env,
    GIT_PROJECT_ROOT: world.root,
    GIT_HTTP_EXPORT_ALL: "1",
    GIT_PROTOCOL: request.headers["git-protocol"] ?? "",
    REMOTE_USER: "dev",
    REQUEST_METHOD: request.method,
    PATH_INFO: pathname,
    QUERY_STRING: search.slice(1),
    CONTENT_TYPE: request.headers["content-type"] ?? "",
    CONTENT_LENGTH: String(input.length),
    HTTP_CONTENT_ENCODING: request.headers["content-encoding"] ?? "",
  };
  const { stdout } = spawnSync("git", ["http-backend"], { env, input });
  const end = stdout.indexOf("\r\n\r\n");
  const rows = stdout.toString("latin1", 0, end).split("\r\n").map((row) => row.split(": "));
  const { Status = "200", ...headers } = Object.fromEntries(rows);
  return { status: Number.parseInt(Status), headers, content: stdout.subarray(end + 4) };
}

/**
 * Serves the world's remote while `work` runs. It may set `login` to `user:password`, and `fault` to a function
 * of the request that gives `stall`, `die` (before git has it) or `vanish` (after git has acted on it).
 */
export async function overHttp(world, work) {
  const remote = { login: undefined, fault: undefined, stalled: 0 };
  const sockets = new Set();
  const server = createServer(async (request, response) => {
    const chunks = [];
    await once(request.on("data", (chunk) => chunks.push(chunk)), "end");
    if (remote.login && request.headers.authorization !== `Basic ${btoa(remote.login)}`) {
      return response.writeHead(401, { "WWW-Authenticate": "Basic realm=\"git\"" }).end();
    }
    const fault = remote.fault?.(request);
    if (fault === "stall") {
      remote.stalled++;
      return request.socket.on("close", () => remote.stalled--);
    }
    const { status, headers, content } = fault === "die" ? {} : backend(world, request, Buffer.concat(chunks));
    if (fault) request.socket.destroy();
    else response.writeHead(status, { ...headers, Connection: "close" }).end(content);
  }).on("connection", (socket) => sockets.add(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  remote.url = (login) => `http://${login ? `${login}@` : ""}127.0.0.1:${server.address().port}/remote.git`;
  try {
    await work(remote);
  } finally {
    for (const socket of sockets) socket.destroy();
    server.close();
  }
}
