// The page's files, and the choices of its filter. They are no part of the API, and may change.
import { Hono } from "hono";
import { devicesAndBranches } from "../../../features/browse/records.ts";
import { invocationOf } from "../../../host/invocation.ts";
import { inRepository } from "../../../workspace/open.ts";
import { withStore } from "../../../workspace/store/open.ts";
import type { CallPlace } from "../../exposure.ts";
import { ASSETS } from "../../page/assets.generated.ts";

export function pageFiles(): Hono {
  const routes = new Hono();
  for (const { path, type, text } of ASSETS) routes.get(path, (c) => c.body(text, 200, { "Content-Type": type }));
  return routes;
}

export function pageRoutes(place: CallPlace): Hono {
  const read = inRepository(withStore(devicesAndBranches));
  return new Hono().get("/page/filter", async (c) => c.json(await read(undefined, invocationOf(place))));
}
