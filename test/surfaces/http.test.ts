import { Validator } from "@seriousme/openapi-schema-validator";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { held, team } from "../support/journey.ts";
import { serve, withHttp, withServers } from "../support/server.ts";
import { body } from "../support/world.ts";

const [world, laptop] = team("laptop");
const http = await serve(laptop);
const { port, origin, host } = new URL(http.url);
test.after(() => http.stop());

/**
 * Sends a request as written, with headers that `fetch` would not let through. Gives the status and the error's code.
 */
function raw(line, headers = {}, content = "") {
  const fields = Object.entries({ Host: host, Connection: "close", ...headers }).map((field) => field.join(": "));
  const socket = connect(Number(port), "127.0.0.1").setEncoding("utf8");
  socket.write([`${line} HTTP/1.1`, ...fields, "", content].join("\r\n"));
  let reply = "";
  // Having refused a body, Deno waits for the rest of it before it closes.
  socket.on("data", (text) => /"error":\{.*\}\}/.test(reply += text) && socket.destroy()).on("error", () => {});
  socket.setTimeout(60_000, () => socket.destroy());
  return new Promise((done) =>
    socket.on("close", () => done([reply.split(" ")[1], /"error":\{"code":"(\w+)"/.exec(reply)?.[1]].join(" ").trim()))
  );
}

function refusal({ status, json }) {
  assert.equal([Object.keys(json), Object.keys(json.error)], [["error"], ["code", "message"]]);
  return `${status} ${json.error.code}`;
}

test("openapi.json is valid OpenAPI 3.1, with GET for queries and POST with a token for commands", async () => {
  const { json } = await http.get("/openapi.json");
  const validator = new Validator();
  assert.equal(await validator.validate(structuredClone(json)), { valid: true });
  assert.is(validator.version, "3.1");
  validator.resolveRefs();
  const { get: plan } = json.paths["/api/v1/continuity/plan"];
  assert.equal(
    [plan.operationId, plan.parameters[0].name, plan.security],
    ["continuity.plan", "record", [{ token: [] }]],
  );
  assert.equal(json.paths["/api/v1/continuity/sync"].post.security, [{ token: [] }]);
  const ids = Object.values(json.paths).flatMap(Object.values).map(({ operationId }) => operationId);
  assert.is(new Set(ids).size, ids.length);
  assert.equal(ids.filter((id) => /trust\.(add|remove|retire)|withdraw|capture/.test(id)), []);
  assert.is(refusal(await http.post("continuity/trust/add", { key: laptop.key })), "404 route_unknown");
});

test("it listens on loopback and nowhere else", () => {
  const ending = `:${Number(port).toString(16).toUpperCase().padStart(4, "0")}`;
  const listening = readFileSync("/proc/net/tcp", "utf8").split("\n").map((row) => row.trim().split(/ +/))
    .filter(([, local, , state]) => state === "0A" && local.endsWith(ending));
  assert.equal(listening.map(([, local]) => local), [`0100007F${ending}`]);
});

test("a foreign Host or Origin is refused, token or no token", async () => {
  const status = "GET /api/v1/continuity/status";
  for (const own of [{}, { Host: `localhost:${port}` }, { Origin: origin, "Sec-Fetch-Site": "same-origin" }]) {
    assert.is(await raw(status, { ...own, Authorization: `Bearer ${http.token}` }), "200");
  }
  for (const Host of [`site.invalid:${port}`, "127.0.0.1.site.invalid", "localhost.site.invalid"]) {
    for (const line of [status, "GET /"]) assert.is(await raw(line, { Host }), "403 foreign_host");
  }
  for (const Origin of ["http://site.invalid", "null", "http://127.0.0.1"]) {
    assert.is(await raw(status, { Origin }), "403 foreign_origin");
    const headers = { Origin, Authorization: `Bearer ${http.token}` };
    assert.is(await raw("POST /api/v1/continuity/sync", headers), "403 foreign_origin");
  }
  assert.is(await raw(status, { "Sec-Fetch-Site": "cross-site" }), "403 foreign_origin");
  assert.is(await raw("GET /", { "Sec-Fetch-Site": "cross-site" }), "200");
});

test("every route that gives data needs the token, which the page's address holds", async () => {
  const { paths } = (await http.get("/openapi.json")).json;
  const queries = Object.keys(paths).filter((path) => paths[path].get);
  assert.ok(queries.length > 10);
  for (const path of [...queries, "/page/filter"]) {
    assert.is(await raw(`GET ${path}`), "401 token_required", path);
    assert.is(await raw(`HEAD ${path}`), "401", path);
  }
  assert.is(http.page, `${http.url}#token=${http.token}`);
  for (const file of ["", "page.js"]) assert.not.match(await (await fetch(http.url + file)).text(), http.token);
});

test("a POST needs this server's token", async () => {
  const other = await serve(laptop);
  await other.stop();
  const note = { body: "Rows parse." };
  for (const token of [undefined, "", other.token, http.token.slice(1)]) {
    const headers = token === undefined ? {} : { Authorization: `Bearer ${token}` };
    assert.is(refusal(await http.post("checkpoint", note, headers)), "401 token_required");
  }
  assert.is(refusal(await http.get("checkpoint?body=Rows")), "405 method_not_allowed");
  assert.equal(laptop.json("checkpoint --list").checkpoints, []);
  assert.match(laptop.read((await http.post("checkpoint", note)).json.path), note.body);
});

test("a body over the bound is refused, whether its length is declared or not", async () => {
  const [line, Authorization, size] = ["POST /api/v1/handover", `Bearer ${http.token}`, 2 * 1024 * 1024 + 1];
  assert.is(await raw(line, { Authorization, "Content-Length": size }), "413 input_too_large");
  const chunk = `${size.toString(16)}\r\n${"a".repeat(size)}\r\n0\r\n\r\n`;
  assert.is(await raw(line, { Authorization, "Transfer-Encoding": "chunked" }, chunk), "413 input_too_large");
});

test("bad input gets a 4xx in the usual shape, and is not repeated", async () => {
  for (
    const query of ["limit=0", "limit=1.5", "limit=hunter2", "grep=a&grep=hunter2", "colour=hunter2", "branch=%00"]
  ) {
    const answer = await http.get(`continuity/log?${query}`);
    assert.is(refusal(answer), "400 usage", query);
    assert.not.match(answer.json.error.message, "hunter2");
  }
  for (const content of ["{hunter2", "[]", "null", `"hunter2"`, `{"body":["hunter2"]}`, "[".repeat(100_000)]) {
    const answer = await http.post("checkpoint", content);
    assert.is(refusal(answer), "400 usage", content);
    assert.not.match(answer.json.error.message, "hunter2");
  }
  assert.is(refusal(await http.post("continuity/resume?record=ab")), "400 usage");
  assert.is(refusal(await http.post("continuity/plan")), "405 method_not_allowed");
  assert.is(refusal(await http.get("continuity/plans")), "404 route_unknown");
});

test("no odd text, in any input of any route, is taken for a fault of the server", async () => {
  const [, scratch] = team("scratch");
  const faults = [];
  await withHttp(scratch, async (server) => {
    for (const [path, { get, post }] of Object.entries((await server.get("/openapi.json")).json.paths)) {
      const schema = post?.requestBody.content["application/json"].schema;
      const members = get?.parameters.map(({ name, schema }) => [name, schema]) ?? Object.entries(schema.properties);
      const required = Object.fromEntries(schema?.required.map((name) => [name, "Words"]) ?? []);
      for (const [name] of members.filter(([, { type }]) => type !== "boolean")) {
        await Promise.all(["--all", "a\0b", "../x\n:^{", "x".repeat(get ? 8000 : 200_000)].map(async (text) => {
          const input = { ...required, [name]: text };
          const { status, json } =
            await (get ? server.get(`${path}?${new URLSearchParams(input)}`) : server.post(path, input));
          if (status >= 500) faults.push(`${path} ${name}=${text.slice(0, 9)}: ${json.error.message.slice(0, 200)}`);
        }));
      }
    }
  });
  assert.equal(faults, []);
});

test("a taken port and a folder that is no repository each get one clear line", () => {
  const taken = laptop.run(["serve", "--port", port]);
  assert.is(taken.status, 10);
  assert.match(taken.stderr, new RegExp(`^majordomus: Could not listen on port ${port} .*--port.*\n$`));
  assert.match(world.machine("nowhere").run("serve").stderr, /^majordomus: .*git.*\n$/);
});

test("many requests at once, on every surface, lose nothing", () => {
  const [{ remote }, machine] = team("busy");
  return withServers(machine, async ({ http, mcp }) => {
    const titles = Array.from({ length: 36 }, (_, at) => `Decision ${at}`);
    const ways = [
      (title) => http.post("decision/add", { title, why: "Because." }),
      (title) => mcp.call("decision_add", { title, why: "Because." }),
    ];
    const leaving = Array.from({ length: 6 }, (_, at) => http.post("leave", { body: body(`Step ${at} is done.`) }));
    const reading = Array.from({ length: 12 }, () => http.get("continuity/status"));
    await Promise.all([
      ...titles.slice(3).map((title, at) => ways[at % 2](title)),
      ...titles.slice(0, 3).map((title) => machine.start(["decision", "add", title, "--why", "Because."])),
    ]);
    const left = await Promise.all(leaving);
    for (const { status, json } of [...left, ...await Promise.all(reading)]) {
      assert.is(status, 200, JSON.stringify(json));
    }
    assert.equal(machine.json("decision list").decisions.map(({ title }) => title).sort(), titles.sort());
    const ids = left.map(({ json }) => json.publish.record.id).sort();
    assert.equal([held(machine), held(remote)], [ids, ids]);
    assert.equal(machine.json("continuity status").lines.map(({ state }) => state), ["linear"]);
    machine.git("fsck", "--strict");
  });
});

test.run();
