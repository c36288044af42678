import { Ajv2020 } from "ajv/dist/2020.js";
import { existsSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { team } from "../support/journey.ts";
import { withMcp } from "../support/server.ts";
import { identityOf, manyFiles, writeStore } from "../support/stores.ts";
import { body, World } from "../support/world.ts";

const errorOf = ({ isError, content }) => isError && JSON.parse(content[0].text).error;
const [world, laptop] = team("laptop");

test("each tool has a description, sound schemas, and hints that match what it does", () =>
  withMcp(laptop, ({ tools }) => {
    const ajv = new Ajv2020({ strict: true });
    for (const { name, description, inputSchema, outputSchema } of tools) {
      assert.match(name, /^majordomus_[a-z_]{1,40}$/);
      assert.ok(description, name);
      for (const schema of [inputSchema, outputSchema]) ajv.compile(schema);
      for (const [member, schema] of Object.entries(inputSchema.properties)) {
        assert.ok(schema.description, `${name}: ${member}`);
      }
    }
    const hints = (names) =>
      names.map((name) => tools.find((tool) => tool.name === `majordomus_${name}`).annotations)
        .map(({ readOnlyHint, openWorldHint }) => `${readOnlyHint ? "reads" : "writes"}${openWorldHint ? " out" : ""}`);
    const reading = ["continuity_plan", "continuity_status", "continuity_records", "continuity_verify", "context"];
    const writing = ["continuity_publish", "continuity_resume", "continuity_device", "handover", "checkpoint"];
    assert.equal([...new Set(hints(reading))], ["reads"]);
    assert.equal([...new Set(hints([...writing, "decision_add", "question_add"]))], ["writes"]);
    assert.equal([...new Set(hints(["continuity_sync", "leave", "arrive"]))], ["writes out"]);
  }));

test("what is for the command line only is neither listed nor callable", () =>
  withMcp(laptop, async ({ tools, call }) => {
    const kept = /trust_(add|remove|retire)|withdraw|capture|export|import|auto_sync|_init|_serve|_mcp/;
    assert.equal(tools.map(({ name }) => name).filter((name) => kept.test(name)), []);
    const thrown = await call("continuity_trust_add", { key: "a".repeat(64) }).catch((error) => error);
    assert.match(thrown.message, "There is no tool named majordomus_continuity_trust_add");
    laptop.json(["start", "Ship it"]);
    for (
      const [name, member, value] of [
        ["finish", "verify_command", "touch ran"],
        ["handover", "file", "README.md"],
        ["continuity_verify", "remote", "origin"],
      ]
    ) {
      assert.not(member in tools.find((tool) => tool.name === `majordomus_${name}`).inputSchema.properties);
      assert.match(errorOf(await call(name, { [member]: value })).message, `There is no input named ${member}`);
    }
    assert.not(existsSync(laptop.path("ran")));
  }));

test("the tools that write fit their output schemas, and the command line reads what they wrote", () => {
  const machine = world.clone("writer");
  return withMcp(machine, async ({ call }) => {
    for (
      const [name, input] of [
        ["session_start", { provider_session: "one" }],
        ["start", { title: "Ship the importer", scope: ["src", "test"] }],
        ["checkpoint", { body: "Rows parse." }],
        ["checkpoint_derive"],
        ["decision_add", { title: "Stream the rows", why: "Memory." }],
        ["question_add", { question: "Which encodings?" }],
        ["question_resolve", { question: "1", answer: "UTF-8." }],
        ["handover_derive"],
        ["handover", { body: body() }],
        ["history_rotate", { keep: 2 }],
        ["session_close", { provider_session: "one" }],
      ]
    ) {
      const result = await call(name, input);
      assert.ok(result.structuredContent, `${name}: ${result.content[0].text}`);
    }
    const { text } = machine.json("context");
    for (const said of ["Ship the importer", "Stream the rows", "Write its tests."]) assert.match(text, said);
    assert.is((await call("finish")).structuredContent.finished, true);
  });
});

test("bad input is a result that names the member, and the server goes on", () =>
  withMcp(laptop, async ({ call }) => {
    assert.match(errorOf(await call("continuity_plan", { recrod: "ab" })).message, "Did you mean record?");
    assert.match(errorOf(await call("continuity_log", { limit: "ten" })).message, /^limit must be/);
    assert.match(errorOf(await call("decision_add", { title: "Stream" })).message, "why is required");
    // Standard input is the protocol's, so a handover with no text must not wait on it.
    assert.is(errorOf(await call("handover")).code, "handover_empty");
    const warned = await call("decision_add", { title: "Stream", why: "Memory.", supersedes: "Load it whole" });
    assert.match(warned.content[0].text, "warning: No decision in this log matches");
  }));

test("outside a repository it starts, and each call says what is wrong", () =>
  withMcp(world.machine("nowhere"), async ({ call }) => {
    assert.match(errorOf(await call("context")).message, "git");
  }));

test("a long result is cut in the text and whole in the structured content", () => {
  const machine = new World().clone("large");
  writeStore(machine, manyFiles(identityOf(machine), { count: 400 }));
  machine.json("init");
  machine.json("continuity trust add");
  return withMcp(machine, async ({ call }) => {
    const { content, structuredContent } = await call("continuity_log", { limit: 20, lines: 20 });
    assert.is(structuredContent.lines.flatMap(({ records }) => records).length, 400);
    assert.match(content[0].text, "work/");
    assert.ok((await call("continuity_records")).content[0].text.split("\n").length < 40);
  });
});

test("a call that is under way when the client closes its end is still answered", async () => {
  const clientInfo = { name: "test", version: "1" };
  const input = [
    { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "majordomus_leave", arguments: { body: body() } } },
  ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
  const { status, stdout, stderr } = await laptop.start("mcp", { input });
  assert.equal([status, stderr], [0, ""]);
  const answers = stdout.trimEnd().split("\n").map((line) => JSON.parse(line));
  assert.equal(answers.map(({ id }) => id), [1, 2]);
  assert.is(answers[1].result.structuredContent.sync.published, 1);
});

test.run();
