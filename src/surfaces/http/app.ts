import { Hono } from "hono";
import { asFailure } from "../../core/failure.ts";
import type { Operation } from "../../features/operation.ts";
import { call, type Place } from "../exposure.ts";
import { boundedBody, headers, needsToken, ownOriginOnly, refuse } from "./guards.ts";
import { openApi } from "./openapi.ts";
import { pageFiles, pageRoutes } from "./page/routes.ts";
import { inputOf, methodOf, pathOf, STATUS_OF } from "./routes.ts";

export function createApp(operations: Operation[], place: Place, token: string): Hono {
  const app = new Hono().use(headers, ownOriginOnly);
  // These two are the same for everyone. Whatever is added after them needs the token.
  app.route("/", pageFiles());
  app.get("/openapi.json", (c) => c.json(openApi(operations)));
  app.use(needsToken(token));
  app.post("*", boundedBody);
  app.route("/", pageRoutes(place));
  for (const operation of operations) {
    const [method, path] = [methodOf(operation), pathOf(operation)];
    app.on(method, path, async (c) => {
      const { output } = await call(operation, await inputOf(operation, c.req.raw), place);
      return c.json(output as object);
    });
    app.all(path, (c) => {
      c.header("Allow", method);
      return refuse(c, 405, "method_not_allowed", `This is a ${operation.kind}. Use ${method}.`);
    });
  }
  app.notFound((c) => refuse(c, 404, "route_unknown", "There is no such route. /openapi.json lists them."));
  app.onError((error, c) => {
    const { kind, code, message } = asFailure(error);
    return refuse(c, STATUS_OF[kind], code, message);
  });
  return app;
}
