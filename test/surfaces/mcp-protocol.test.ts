// What a client gets for a line that the protocol does not allow.
import { Buffer } from "node:buffer";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { linesOf, TOO_LONG } from "../../src/surfaces/mcp/transport.ts";
import { drawing } from "../support/corpus/drawing.ts";
import { World } from "../support/world.ts";

const machine = new World().clone("laptop");
const SECRET = drawing(11).alnum(24);
const MIB = 1024 * 1024;

const line = (message) => JSON.stringify({ jsonrpc: "2.0", ...message });
const request = (method, params, id = 7) => line({ id, method, params });

/** The answers to the lines. A last ping, with no line end, shows that the server went on. */
async function answersTo(...lines) {
  const input = [...lines, request("ping", undefined, "last")].join("\n");
  const { status, stdout, stderr } = await machine.start("mcp", { input });
  assert.equal([status, stderr], [0, ""]);
  assert.not.match(stdout, SECRET);
  const answers = stdout.trimEnd().split("\n").map((text) => JSON.parse(text));
  assert.equal(answers.find(({ id }) => id === "last")?.result, {});
  return answers.filter(({ id }) => id !== "last");
}

const codes = (answers) => answers.map(({ id, error }) => [id, error?.code]);

test("a line of 11 MiB gets one error, and one of 9 MiB is served", async () => {
  const padded = (size, id) => request("ping", { padding: "x".repeat(size * MIB) }, id);
  const answers = await answersTo(padded(11, 1), padded(9, 2));
  assert.equal(codes(answers), [[null, -32600], [2, undefined]]);
  assert.match(answers[0].error.message, "over 10 MiB");
});

test("lines are the same wherever the chunks are cut, and the limit is exact", async () => {
  const bytes = Buffer.from("né\n12345\n\n123456\n€\n1234567");
  for (let size = 1; size <= bytes.length; size++) {
    const chunks = [];
    for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
    const found = [];
    for await (const text of linesOf(chunks, 5)) found.push(text);
    assert.equal(found, ["né", "12345", "", TOO_LONG, "€", TOO_LONG]);
  }
});

test("what is not JSON is a parse error with a null id", async () => {
  const answers = await answersTo(SECRET, request("ping").slice(0, -1), "\0");
  assert.equal(codes(answers), Array(3).fill([null, -32700]));
});

test("JSON that is no message is an invalid request, under its id where it has a sound one", async () => {
  const unnamed = ["null", "3", `"${SECRET}"`, "{}", "[]", `[${request("ping")}]`, line({ method: 4 })];
  const badIds = [null, 1.5, { SECRET }].map((id) => request("ping", {}, id));
  const named = [
    line({ id: 0 }),
    line({ id: 0, params: {} }),
    line({ id: 0, method: "ping", jsonrpc: "1.0" }),
    line({ id: 0, method: "ping", [SECRET]: 1 }),
  ];
  assert.equal(codes(await answersTo(...unnamed, ...badIds, ...named)), [
    ...Array(unnamed.length + badIds.length).fill([null, -32600]),
    ...Array(named.length).fill([0, -32600]),
  ]);
});

test("bad parameters of each method get one sentence that names the member", async () => {
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const cases = [
    ["initialize", undefined, "params"],
    ["initialize", { ...hello, clientInfo: { name: [SECRET], version: "1" } }, "params.clientInfo.name"],
    ["initialize", { ...hello, capabilities: { experimental: { [SECRET]: 1 } } }, "params.capabilities.experimental"],
    ["ping", [SECRET], "params"],
    ["ping", { _meta: SECRET }, "params._meta"],
    ["tools/list", SECRET, "params"],
    ["tools/list", null, "params"],
    ["tools/list", { cursor: { SECRET } }, "params.cursor"],
    ["tools/call", {}, "params.name"],
    ["tools/call", { name: "majordomus_context", arguments: SECRET }, "params.arguments"],
    ["tools/call", { name: "majordomus_context", task: SECRET }, "params.task"],
  ];
  assert.equal(
    await answersTo(...cases.map(([method, params], id) => request(method, params, id))),
    cases.map(([method, , member], id) => ({
      jsonrpc: "2.0",
      id,
      error: { code: -32602, message: `In ${method}, ${member} is missing or of the wrong type.` },
    })),
  );
});

test("an unknown method or tool has its own code, and its name is not repeated", async () => {
  const answers = await answersTo(
    request(SECRET, {}, 1),
    request("prompts/list", 5, 2),
    request("tools/call", { name: SECRET }, 3),
  );
  assert.equal(codes(answers), [[1, -32601], [2, -32601], [3, -32602]]);
});

test("blank lines, notifications and responses are never answered", async () => {
  const quiet = [
    "",
    " \r",
    line({ method: "notifications/unknown" }),
    line({ method: "notifications/cancelled", params: SECRET }),
    line({ id: 4, result: {} }),
    line({ id: null, error: { code: -32700, message: "Parse error" } }),
  ];
  assert.equal(await answersTo(...quiet), []);
});

test("a call that asks for a task, on a line that ends in CRLF, runs as any other", async () => {
  const [{ result }] = await answersTo(`${request("tools/call", { name: "majordomus_decision_list", task: {} })}\r`);
  assert.ok(result.structuredContent);
});

test.run();
