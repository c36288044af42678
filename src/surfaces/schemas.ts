import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import type { GenericSchema } from "valibot";

/** The server checks input itself, so a rule that JSON Schema lacks, or that clients read in other ways, is left out. */
export function jsonSchemaOf(schema: GenericSchema, typeMode: "input" | "output"): JsonSchema {
  const { $schema: _, ...converted } = toJsonSchema(schema, {
    target: "draft-2020-12",
    typeMode,
    errorMode: "ignore",
    // A title here is the placeholder of a flag's help.
    ignoreActions: ["regex", "title"],
  });
  return converted;
}
