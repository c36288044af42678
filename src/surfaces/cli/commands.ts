import { OPERATIONS, type Registry } from "../../operations/registry.ts";

/** The operations, and the commands that belong to a surface. */
export const COMMANDS: Registry = {
  ...OPERATIONS,
  "completions": () => import("./completions.ts"),
  "mcp": () => import("../mcp/command.ts"),
  "serve": () => import("../http/command.ts"),
};
