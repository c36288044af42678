import * as v from "valibot";
import { lines } from "../../core/text.ts";
import { defineOperation, described } from "../../features/operation.ts";
import { openRepository } from "../../host/git/repository.ts";

const RANGE = "must be a whole number from 0 to 65535";
const Port = v.pipe(v.number(RANGE), v.integer(RANGE), v.minValue(0, RANGE), v.maxValue(65_535, RANGE));

export default defineOperation({
  command: "serve",
  summary: "Serve a page of the lines of work, and the operations over HTTP, to this machine only",
  details:
    "It prints the token that every request for data needs, and an address that opens the page with it. It runs until it is stopped.",
  example: "majordomus serve --port 7410",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ port: v.optional(described(Port, "The port. By default any that is free", "N")) }),
  output: v.object({ url: v.string(), page: v.string(), token: v.string() }),
  async run({ port = 0 }, invocation) {
    await openRepository(invocation.directory, invocation.variables);
    const { loadHttpServer } = await import("../servers.ts");
    return (await loadHttpServer()).serveHttp(invocation, port);
  },
  text: ({ url, page, token }, paint) =>
    lines(`Page   ${paint("bold", page)}`, `API    ${url}openapi.json`, `Token  ${token}`, "Ctrl-C stops it."),
});
