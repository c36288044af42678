import { VERSION } from "../../core/version.ts";
import type { Operation } from "../../features/operation.ts";
import { idOf, jsonSchemaOf, wordsOf } from "../exposure.ts";
import { methodOf, pathOf } from "./routes.ts";

const json = (schema: object): object => ({ content: { "application/json": { schema } } });

const ERROR = {
  type: "object",
  required: ["error"],
  properties: {
    error: {
      type: "object",
      required: ["code", "message"],
      properties: { code: { type: "string" }, message: { type: "string" } },
    },
  },
};

function request(operation: Operation): object {
  const input = jsonSchemaOf(operation.input, "input");
  const { properties = {}, required = [] } = input;
  if (methodOf(operation) === "POST") {
    return { security: [{ token: [] }], requestBody: { required: required.length > 0, ...json(input) } };
  }
  const parameters = Object.entries(properties)
    .map(([name, schema]) => ({ name, in: "query", required: required.includes(name), schema }));
  return { security: [{ token: [] }], parameters };
}

function pathItem(operation: Operation): object {
  const result = json(jsonSchemaOf(operation.output, "output"));
  return {
    [methodOf(operation).toLowerCase()]: {
      operationId: idOf(operation),
      summary: operation.summary,
      tags: [wordsOf(operation)[0]],
      ...request(operation),
      responses: {
        200: { description: `What majordomus ${operation.command} --json prints, whatever its exit status`, ...result },
        "4XX": { $ref: "#/components/responses/Error" },
        "5XX": { $ref: "#/components/responses/Error" },
      },
    },
  };
}

export function openApi(operations: Operation[]): object {
  return {
    openapi: "3.1.0",
    info: { title: "majordomus", version: VERSION, license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url: "/" }],
    paths: Object.fromEntries(operations.map((operation) => [pathOf(operation), pathItem(operation)])),
    components: {
      responses: { Error: { description: "The cause and the remedy", ...json(ERROR) } },
      securitySchemes: { token: { type: "http", scheme: "bearer", description: "As majordomus serve printed it" } },
    },
  };
}
