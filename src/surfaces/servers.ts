// The entry of dist/chunks/servers.js, which keeps the MCP SDK, hono and the page out of every other command.

export const loadMcpServer = (): Promise<typeof import("./mcp/server.ts")> => import("./mcp/server.ts");

export const loadHttpServer = (): Promise<typeof import("./http/server.ts")> => import("./http/server.ts");
