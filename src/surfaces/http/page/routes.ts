// The page's files, and the lists that only the page asks for. They are no part of the API, and may change.
import { Hono } from "hono";
import * as v from "valibot";
import type { RecordContent } from "../../../core/codec/content.ts";
import { Failure } from "../../../core/failure.ts";
import { recordViews, type WholeRecord, wholeRecords } from "../../../features/browse/records.ts";
import { invocationOf } from "../../../host/invocation.ts";
import { inRepository } from "../../../workspace/open.ts";
import { withStore } from "../../../workspace/store/open.ts";
import type { CallPlace } from "../../exposure.ts";
import { ASSETS } from "../../page/assets.generated.ts";
import { filterChoices, findDecisions, findRecords, type ListQuery } from "./lists.ts";

const Text = v.optional(v.pipe(v.string(), v.maxLength(256)), "");

const Query = v.object({
  words: Text,
  branch: Text,
  device: Text,
  untrusted: v.pipe(Text, v.transform((text) => text !== "")),
  limit: v.pipe(v.optional(v.string(), "20"), v.digits(), v.transform(Number)),
});

function listQuery(parameters: Record<string, string>): ListQuery {
  const parsed = v.safeParse(Query, parameters);
  if (parsed.success) return parsed.output;
  throw new Failure("usage", "usage", "A search or a filter is at most 256 characters, and a limit is a whole number.");
}

export function pageFiles(): Hono {
  const routes = new Hono();
  for (const { path, type, text } of ASSETS) routes.get(path, (c) => c.body(text, 200, { "Content-Type": type }));
  return routes;
}

export function pageRoutes(place: CallPlace): Hono {
  const texts = new Map<string, RecordContent | undefined>();
  const records = (): Promise<WholeRecord[]> => inRepository(withStore(wholeRecords))(texts, invocationOf(place));
  return new Hono()
    .get(
      "/page/filter",
      async (c) => c.json(filterChoices(await inRepository(withStore(recordViews))(undefined, invocationOf(place)))),
    )
    .get("/page/search", async (c) => c.json(findRecords(await records(), listQuery(c.req.query()))))
    .get("/page/decisions", async (c) => c.json(findDecisions(await records(), listQuery(c.req.query()))));
}
