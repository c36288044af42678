// One definition, so one answer: on the command line, over MCP and over HTTP.
import { Ajv2020 } from "ajv/dist/2020.js";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { OPERATIONS } from "../../src/features/registry.ts";
import { servedOperations, wordsOf } from "../../src/surfaces/exposure.ts";
import { leave, snapshot, sync, tamper, team } from "../support/journey.ts";
import { withServers } from "../support/server.ts";
import { body } from "../support/world.ts";

const operations = await servedOperations();

/** The clock moves between two calls. */
const timeless = (value) =>
  JSON.parse(
    JSON.stringify(value).replace(/"(age_minutes|checked_at)":[^,}]+/g, `"$1":0`).replace(/just now|\d+ min ago/g, ""),
  );

/** Puts a question on each surface, and gives the three answers. An error is the value `{error}`. */
async function everywhere(machine, { http, mcp }, command, input = {}) {
  const operation = operations.find((known) => known.command === command);
  const words = wordsOf(operation);
  const { positional = [] } = await OPERATIONS[command]();
  const flags = Object.entries(input).map(([name, value]) =>
    positional.includes(name) ? `${value}` : `--${name.replaceAll("_", "-")}${value === true ? "" : `=${value}`}`
  );
  const cli = machine.run([...command.split(" "), ...flags, "--json"]).json;
  const called = await mcp.call(words.join("_"), input);
  const served = operation.kind === "query"
    ? await http.get(`${words.join("/")}?${new URLSearchParams(input)}`)
    : await http.post(words.join("/"), input);
  assert.is(called.isError === true, "error" in cli, command);
  assert.equal(timeless(called.structuredContent ?? JSON.parse(called.content[0].text)), timeless(cli), command);
  assert.equal(timeless(served.json), timeless(cli), command);
  return served;
}

/** A laptop with a task, local notes of each kind, a diverged line and a refused file. */
function busyLaptop() {
  const [, laptop, desktop] = team("laptop", "desktop");
  laptop.json(["start", "Ship the importer"]);
  laptop.json(["decision", "add", "Stream the rows", "--why", "A file can outgrow memory."]);
  laptop.json(["question", "add", "Which encodings?"]);
  laptop.json(["checkpoint", "--body", "Naïve rows parse."]);
  leave(laptop, "The start.");
  desktop.json("arrive");
  leave(laptop, "The laptop went on.");
  const record = leave(desktop, "The desktop went on.");
  tamper(laptop, [[`records/${"0".repeat(32)}.json`, "{}"]]);
  sync(laptop);
  return { laptop, record };
}

const { laptop, record } = busyLaptop();
const REQUIRED = { "continuity show": { record }, "decision show": { decision: "1" }, search: { words: "went on" } };

test("every query gives one answer, in the shape that openapi.json promises, and changes no file", () =>
  withServers(laptop, async (servers) => {
    const { paths } = (await servers.http.get("/openapi.json")).json;
    const files = () => [laptop.dir, laptop.home].map(snapshot);
    const before = files();
    const ajv = new Ajv2020();
    const queries = operations.filter(({ kind }) => kind === "query");
    for (const operation of queries) {
      const { status, json } = await everywhere(laptop, servers, operation.command, REQUIRED[operation.command]);
      assert.is(status, 200, JSON.stringify(json));
      const { responses } = paths[`/api/v1/${wordsOf(operation).join("/")}`].get;
      const fits = ajv.compile(responses[200].content["application/json"].schema);
      assert.ok(fits(json), `${operation.command}: ${JSON.stringify(fits.errors)}`);
    }
    assert.equal(files(), before);
    assert.is(servers.mcp.tools.filter(({ annotations }) => annotations.readOnlyHint).length, queries.length);
  }));

test("texts, numbers and switches mean the same, and a blocked plan is a result", () =>
  withServers(laptop, async (servers) => {
    const ask = async (...question) => (await everywhere(laptop, servers, ...question)).json;
    assert.is((await ask("continuity plan")).status, "conflict");
    const named = await ask("continuity plan", { record: record.slice(0, 8), accept_source: true });
    assert.equal([named.status, named.record.id], ["ready_with_warnings", record]);
    assert.is((await ask("continuity log", { grep: "desktop went", limit: 1 })).matched, 1);
    const verified = await ask("continuity verify", { backend: "noble", jobs: 1 });
    assert.equal([verified.ok, verified.backend, verified.refused], [false, "noble", 1]);
    assert.is((await ask("continuity device")).device.label, "laptop");
    assert.is((await ask("continuity publish")).written, false);
    assert.is((await ask("continuity resume")).resumed, false);
  }));

test("a refusal has one code and one message, and over HTTP a status for its kind", () =>
  withServers(laptop, async (servers) => {
    for (
      const [command, input, expected] of [
        ["continuity show", { record: "f".repeat(32) }, [404, "record_unknown"]],
        ["continuity sync", { remote: "elsewhere" }, [404, "remote_unknown"]],
        ["handover", { body: body(" ") }, [422, "section_empty"]],
        ["start", { title: "Another task" }, [409, "task_active"]],
      ]
    ) {
      const { status, json } = await everywhere(laptop, servers, command, input);
      assert.equal([status, json.error.code], expected);
    }
  }));

test("work left through MCP is taken up over HTTP, and comes back", async () => {
  const [, a, b] = team("laptop", "desktop");
  await withServers(a, ({ mcp }) =>
    withServers(b, async ({ http }) => {
      await mcp.call("decision_add", { title: "Stream the rows", why: "A file can outgrow memory." });
      await mcp.call("handover", { objective: "Import.", state: "Rows parse.", next: "Write the tests." });
      const { id } = (await mcp.call("continuity_publish")).structuredContent.record;
      assert.is((await mcp.call("continuity_sync")).structuredContent.published, 1);

      assert.is((await http.post("continuity/sync")).json.fetched, 1);
      assert.is((await http.get(`continuity/plan?record=${id}`)).json.status, "ready");
      assert.is((await http.post("continuity/resume", { record: id })).json.decisions_carried, 1);
      assert.match(b.run("context").stdout, "> Write the tests.");
      const left = (await http.post("leave", { body: body("The tests pass.", "Release it.") })).json;
      assert.is(left.publish.record.parent, id);

      const arrived = await mcp.call("arrive");
      assert.is(arrived.structuredContent.position.record, left.publish.record.id);
      assert.match(arrived.content[0].text, "> Release it.");
    }));
});

test.run();
