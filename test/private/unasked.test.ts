// What goes without a person's command is encrypted, and no slip or agent can make more go than was set up.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent } from "../support/agents.ts";
import { codeOn } from "../support/code.ts";
import { briefed, holds, hook, lacks } from "../support/episodes.ts";
import { held, leave, team } from "../support/journey.ts";
import { assertUnseen, devices, paste } from "../support/private.ts";
import { savesOn } from "../support/saves.ts";
import { withServers } from "../support/server.ts";
import { settled } from "../support/watcher.ts";
import { body } from "../support/world.ts";

/** Runs what hooks start in the background. */
const autoSync = (machine, occasion = "end") => machine.json(`continuity auto-sync --occasion ${occasion}`).outcome;

test("with the README's set-up, an unpushed branch reaches the other device and nobody else", () => {
  const [world, laptop, desktop] = devices(2, "laptop", "desktop");
  holds(laptop.run("setup --hands-off --provider claude-code").stdout, "They are encrypted");
  laptop.git("switch", "-q", "-c", "plantedbranch");
  const agent = new Agent("claude-code", laptop);
  agent.send("start");
  const commit = laptop.commit({ "plantedfile": "1" }, "plantedsubject");
  laptop.write("planteduntracked", "2");
  agent.send("tool", {
    tool_name: "TodoWrite",
    tool_input: { todos: [{ content: "plantedstep", status: "pending" }] },
  });
  agent.send("end");
  settled(laptop);
  assertUnseen(world.remote, "planted", commit);
  const [{ id, branch }] = desktop.json("sync").resumable;
  holds(desktop.run(`continuity show ${id}`).stdout, branch, "plantedsubject", "planteduntracked", "plantedstep");
  assert.is(laptop.json("leave", { input: body() }).publish.private_because, "auto_sync");
});

test("listed devices that were never paired are both told, and the advice mends it", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  leave(laptop, "By hand.");
  desktop.json("arrive");
  laptop.json("handover", { input: body("By itself.", "Read me.") });
  for (const machine of [laptop, desktop]) machine.git("config", "majordomus.autoSync", "true");
  for (const machine of [laptop, desktop]) autoSync(machine);
  const told = (machine) => [machine.run("status").stdout, machine.run("context").stdout];
  for (const text of told(laptop)) holds(text, "cannot read it", desktop.key.slice(0, 16), "`majordomus pair`");
  for (const text of told(desktop)) holds(text, "\"laptop\" is private", "`majordomus pair`");

  const onLaptop = paste(desktop, told(desktop)[0], /majordomus pair/);
  paste(desktop, paste(laptop, onLaptop, /majordomus pair .*/), /majordomus pair .*/);
  paste(laptop, told(desktop)[0], /majordomus sync/);
  holds(desktop.json("arrive").briefing, "> Read me.");
  for (const text of [laptop, desktop].flatMap(told)) lacks(text, "majordomus pair");
});

test("an automatic handover that is too long is cut to fit, and stays whole where it was written", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  const input = body(`Begin. ${"state ".repeat(4000)}End.`, `First. ${"next ".repeat(5000)}`);
  laptop.json("handover", { input });
  assert.is(autoSync(laptop), "published");
  const { plan } = desktop.json("arrive");
  assert.equal([plan.current_state.slice(0, 6), plan.next_action.slice(0, 6)], ["Begin.", "First."]);
  assert.is(laptop.json("handover --resolve").handover.body.trim().length, input.replace(/ +$/gm, "").trim().length);
});

test("a misspelt key or value publishes nothing, and its remedy works", () => {
  const [world, laptop] = devices(1, "laptop");
  const slips = [
    ["majordomus-continuity.privte", "true"],
    ["majordomus-continuity.private", "ture"],
    ["--global", "majordomus.private", "ture"],
    ["majordomos.private", "true"],
    ["majordomus.carry", "flase"],
    ["majordomus.withdrawn", "3fa9c1"],
  ];
  for (const slip of slips) {
    laptop.git("config", ...slip);
    const { error } = laptop.json("leave", { input: body(), status: 13 });
    for (const line of ["continuity publish", "continuity auto-sync"]) laptop.json(line, { status: 13 });
    holds(briefed(laptop, "a"), slip.at(-2));
    paste(laptop, error.message, /git config .*(?= to drop)/);
  }
  assert.equal([laptop, world.remote].map((machine) => machine.git("for-each-ref", "refs/majordomus")), ["", ""]);
  assert.is(laptop.json("leave").sync.published, 1);
});

test("a setting is the same under both sections, and where one file has it both ways less goes", () => {
  const [, laptop] = devices(1, "laptop");
  laptop.write("draft.txt", "1");
  const after = (...setting) => {
    laptop.git("config", ...setting);
    const { code, private_because } = laptop.json("leave", { input: body(setting.join(" ")) }).publish;
    return [code?.files, private_because];
  };
  assert.equal(after("--global", "majordomus-continuity.carry", "true"), [1, undefined]);
  assert.equal(after("majordomus.carry", "false"), [undefined, undefined]);
  assert.equal(after("majordomus-continuity.carry", "true"), [undefined, undefined]);
  assert.equal(after("majordomus.carry", "true"), [1, undefined]);
  laptop.git("config", "majordomus.private", "false");
  assert.equal(after("majordomus-continuity.private", "true"), [1, "setting"]);
});

test("an agent cannot turn carrying on, nor pass records on to another remote", async () => {
  const [world, laptop] = devices(1, "laptop");
  const other = world.clone("other", "--bare");
  laptop.git("remote", "add", "other", other.dir);
  laptop.write("untracked.txt", "1");
  leave(laptop, "For origin.");
  await withServers(laptop, async ({ http, mcp }) => {
    for (const [tool, path] of [["leave", "leave"], ["continuity_publish", "continuity/publish"]]) {
      assert.ok((await mcp.call(tool, { carry: true })).isError);
      assert.is((await http.post(path, { carry: true })).status, 400);
    }
    assert.is((await mcp.call("sync", { remote: "other" })).structuredContent.published, 0);
    assert.equal(codeOn(world.remote), []);
    laptop.git("config", "majordomus.carry", "true");
    assert.ok((await mcp.call("leave", { body: body() })).structuredContent.code_sent);
  });
});

test("what a withdrawn record held is not published again, by any route", () => {
  const [world, laptop] = devices(1, "laptop");
  laptop.json("decision add Earlier --why So");
  leave(laptop, "Harmless.");
  for (const line of ["start plantedtask", "question add plantedquestion", "checkpoint --body plantedprogress"]) {
    laptop.json(line);
  }
  laptop.json("decision add planteddecision --why plantedreason");
  const id = laptop.json("leave", { input: body("plantedstate", "plantednext", "plantedaim") }).publish.record.id;
  // Derived before the withdrawal, and not yet published.
  laptop.json("handover --derive");
  laptop.json(`continuity withdraw ${id}`);
  assert.is(laptop.json("continuity publish", { status: 10 }).error.code, "handover_withheld");
  holds(laptop.run("leave").stdout, "The task, which a withdrawn record held");
  hook(laptop, "start", "a");
  laptop.write("edited.txt", "1");
  hook(laptop, "end", "a");
  assert.is(autoSync(laptop), "published");
  const shown = (record) => JSON.stringify(laptop.json(`continuity show ${record}`));
  const saves = savesOn(world.remote).map(shown);
  laptop.json("leave --state s --next n", { status: 10 });
  laptop.json("question resolve 1 --answer Yes");
  laptop.json("done");
  const texts = [...saves, ...held(world.remote).map(shown)];
  assert.is(texts.length, 4);
  for (const text of texts) lacks(text, "planted"), holds(text, "Earlier");
});

test.run();
