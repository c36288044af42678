import { OPERATIONS, type Registry } from "../../features/registry.ts";

/** The operations, and the commands that belong to a surface. */
export const COMMANDS: Registry = {
  ...OPERATIONS,
  "completions": () => import("./completions.ts").then((loaded) => loaded.default),
  "mcp": () => import("../mcp/command.ts").then((loaded) => loaded.default),
  "serve": () => import("../http/command.ts").then((loaded) => loaded.default),
};
