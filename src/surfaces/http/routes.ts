// Where an operation answers, and how a request becomes its input.
import { Failure, type FailureKind } from "../../core/failure.ts";
import { clip } from "../../core/text.ts";
import type { Operation } from "../../features/operation.ts";
import { type Member, membersOf } from "../cli/members.ts";
import { wordsOf } from "../exposure.ts";

export const pathOf = (operation: Operation): string => `/api/v1/${wordsOf(operation).join("/")}`;
export const methodOf = ({ kind }: Operation): "GET" | "POST" => kind === "query" ? "GET" : "POST";

export const STATUS_OF = {
  usage: 400,
  missing: 404,
  state: 409,
  drift: 409,
  declined: 422,
  internal: 500,
} as const satisfies Record<FailureKind, number>;

const SWITCHES = new Map([["", true], ["true", true], ["1", true], ["false", false], ["0", false]]);

/** A value that does not convert stays text, for the schema to refuse. An empty one is absent, as forms send it. */
function parameter(name: string, type: Member["type"] | undefined, values: string[]): unknown {
  if (type === "array") return values;
  if (values.length > 1) throw new Failure("usage", "usage", `Give ${clip(name, 40)} once.`);
  const [text] = values;
  if (type === "boolean") return SWITCHES.get(text) ?? text;
  if (type && text === "") return undefined;
  return type === "number" && /^-?\d+$/.test(text) ? Number(text) : text;
}

function fromQuery(operation: Operation, query: URLSearchParams): unknown {
  const types = new Map(membersOf(operation).map(({ name, type }) => [name, type]));
  return Object.fromEntries(
    [...query.keys()].map((name) => [name, parameter(name, types.get(name), query.getAll(name))]),
  );
}

export async function inputOf(operation: Operation, request: Request): Promise<unknown> {
  const query = new URL(request.url).searchParams;
  if (methodOf(operation) === "GET") return fromQuery(operation, query);
  // If `?record=` were ignored, a resume could take another record than the one that was meant.
  if (query.toString()) throw new Failure("usage", "usage", "A POST takes its input as a JSON body, not in the URL.");
  const body = await request.text();
  try {
    const input = JSON.parse(body.trim() || "{}");
    if (!Array.isArray(input)) return input;
  } catch {
    // The parser's message would repeat the body.
  }
  throw new Failure("usage", "usage", "The body is not a JSON object. Send one, or none.");
}
