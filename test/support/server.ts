// The built command as a server, and the clients that people would point at it.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv-provider.js";

/** Starts `majordomus serve`, and gives what it printed with `get`, `post` and `stop`. */
export async function serve(machine, ...flags) {
  const running = machine.start(["serve", ...flags]);
  const [, page, url, token] = await new Promise((resolve, reject) => {
    let said = "";
    running.child.stdout.on("data", (text) => {
      const printed = /((http:\S+\/)#\S+)\n[^]*Token +(\w+)\n/.exec(said += text);
      if (printed) resolve(printed);
    });
    running.then(({ stderr }) => reject(new Error(`serve ended: ${stderr}`)));
  });
  const authorised = { Authorization: `Bearer ${token}` };
  const send = async (path, options) => {
    const response = await fetch(new URL(path, `${url}api/v1/`), options);
    return { status: response.status, headers: response.headers, json: await response.json() };
  };
  return {
    page,
    url,
    token,
    get: (path, options) => send(path, { ...options, headers: { ...authorised, ...options?.headers } }),
    post: (path, input, headers = authorised) =>
      send(path, { method: "POST", headers, body: typeof input === "object" ? JSON.stringify(input) : input }),
    stop: () => running.child.kill() && running,
  };
}

const ajv = new AjvJsonSchemaValidator();

/**
 * The SDK's own validator, but a schema is compiled when a result needs it, and not for every tool at each connection.
 */
const jsonSchemaValidator = { getValidator: (schema) => (result) => ajv.getValidator(schema)(result) };

/** The SDK's client on `majordomus mcp`. Having listed the tools, it checks each result against its output schema. */
async function connect(machine, name) {
  const [command, ...args] = [...machine.command, "mcp"];
  const client = new Client({ name, version: "1" }, { jsonSchemaValidator });
  await client.connect(new StdioClientTransport({ command, args, cwd: machine.dir, env: machine.env }));
  const { tools } = await client.listTools();
  return {
    tools,
    call: (name, input) => client.callTool({ name: `majordomus_${name}`, arguments: input }),
    close: () => client.close(),
  };
}

export async function withMcp(machine, work, clientName = "test") {
  const mcp = await connect(machine, clientName);
  try {
    return await work(mcp);
  } finally {
    await mcp.close();
  }
}

export async function withHttp(machine, work) {
  const http = await serve(machine);
  try {
    return await work(http);
  } finally {
    await http.stop();
  }
}

/** Runs `work` with both servers up in a machine's folder. */
export const withServers = (machine, work) =>
  withHttp(machine, (http) => withMcp(machine, (mcp) => work({ http, mcp })));
