// An agent's own to-do list, from its tool calls to the Next Action of a derived handover.
import { setTimeout as pause } from "node:timers/promises";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { readStepChange } from "../../src/agents/payloads.ts";
import { derivedHandover } from "../../src/core/briefing/derived.ts";
import { readSections } from "../../src/core/handover/sections.ts";
import { BOUNDS } from "../../src/core/record/format.ts";
import { changeSteps } from "../../src/core/state/progress.ts";
import { byteLength } from "../../src/core/text.ts";
import { Agent, ledger } from "../support/agents.ts";
import { fc, holds, textOf } from "../support/property.ts";
import { body, World } from "../support/world.ts";

const world = new World();
const after = (...calls) =>
  calls.reduce((steps, call) => {
    const change = readStepChange(...call);
    return change ? changeSteps(steps, change) : steps;
  }, []).map(({ text, status }) => `${text}: ${status}`);

/** A text that starts with `+` is finished. */
const todos = (...texts) => ({
  tool_name: "TodoWrite",
  tool_input: {
    todos: texts.map((text) => ({
      content: text.replace(/^\+/, ""),
      status: text[0] === "+" ? "completed" : "pending",
    })),
  },
});
const handovers = (machine) => ledger(machine, "task.handed_over").map((entry) => machine.read(entry.handover_path));

test("every agent's tool gives the same list", () => {
  const items = (title, begun = "in_progress") =>
    [["a", "completed"], ["b", begun], ["c", "cancelled"], ["d", "pending"]].map(([text, status]) => ({
      [title]: text,
      status,
    }));
  for (
    const call of [
      ["TodoWrite", { todos: items("content") }],
      ["todowrite", { todos: items("content") }],
      ["update_plan", { plan: items("step"), explanation: "private" }],
      ["write_todos", { todos: items("description") }],
      ["manage_todo_list", { todoList: items("title", "in-progress") }],
    ]
  ) assert.equal(after(["TodoWrite", todos("old").tool_input], call), ["a: done", "b: begun", "d: open"], call[0]);
});

test("tasks are kept by their ids, in whatever order their hooks run; a failed or foreign call changes nothing", () => {
  const create = (id, subject) => ["TaskCreate", { subject, description: "private" }, { task: { id } }];
  assert.equal(
    after(
      create("10", "c"),
      create("2", "b"),
      create("1", "a"),
      ["TaskUpdate", { taskId: "1", status: "deleted" }],
      ["TaskUpdate", { taskId: "2", status: "in_progress" }],
      ["TaskUpdate", { taskId: "2", subject: "b2" }],
      ["TaskUpdate", { taskId: "10", status: "completed" }, { success: false }],
      ["TaskUpdate", { taskId: "7", status: "completed" }],
      ["TodoWrite", { todos: "none" }],
      ["constructor", { todos: [] }],
    ),
    ["b2: begun", "c: open"],
  );
});

test("a long step is cut between words, so that no half of a secret is kept", () => {
  assert.equal(after(["TodoWrite", todos(`Use ${"k".repeat(400)}`).tool_input]), ["Use …: open"]);
});

test("no list opens a section, or makes a handover too large for a record", () => {
  const text = textOf(["\n# Objective\n", "```", "\n", "é".repeat(90), "step "], 12);
  const steps = fc.array(fc.record({ text, status: fc.constantFrom("open", "done") }), { maxLength: 300, size: "max" });
  const earlier = { created_at: "then", isHistory: false, body: body("s ".repeat(8000), "n ".repeat(7000)) };
  holds(
    fc.property(steps, (given) => {
      const list = changeSteps([], { isWhole: true, steps: [{ text: "First" }, ...given] });
      const finished = list.filter(({ status }) => status === "done").map((step) => step.text);
      const seen = { changed: [], commits: [], committed: [], questions: [], decisions: [], finished };
      const derived = derivedHandover(seen, earlier, { steps: list, followsOwn: true });
      assert.ok(byteLength(derived) <= BOUNDS.body);
      assert.equal(derived.match(/^#.*/gm), ["# Objective", "# Current State", "# Next Action"]);
      assert.match(readSections(derived).next_action, /^The open steps.*\n1\. First/);
    }),
    20,
  );
});

test("a rate limit leaves the steps, the commits and the files at once, and the next agent is briefed with them", () => {
  const machine = world.clone("limit");
  machine.json("handover", { input: body("Begun.", "An older step.") });
  const agent = new Agent("claude-code", machine);
  agent.send("start");
  machine.commit({ "header.ts": "" }, "Parse the header");
  machine.write("rounding.ts", "half");
  agent.send("tool", todos("+Read the format", `Round ${machine.path("rounding.ts")} as in ${machine.home}/notes`));
  const failure = { hook_event_name: "StopFailure", error: "rate_limit", last_assistant_message: "a private reply" };
  assert.is(agent.send("stop", failure) + agent.send("stop", failure), "");
  const [, derived, ...more] = handovers(machine);
  const { objective, current_state, next_action } = readSections(derived);
  assert.equal([objective, more], ["Ship the importer.", []]);
  assert.is(next_action, "The open steps of the agent's to-do list:\n1. Round rounding.ts as in ~/notes");
  for (const text of ["Uncommitted: rounding.ts", " Parse the header\n", "- Read the format", "An older step."]) {
    assert.match(current_state, text);
  }
  const briefing = JSON.parse(new Agent("codex", machine).send("start")).hookSpecificOutput.additionalContext;
  assert.match(
    briefing,
    /Next Action:\n> The open steps.*\n> 1\. Round rounding.ts.*saved automatically.*> - Read the format/s,
  );
  assert.is(machine.exec(["grep", "-r", "a private", ".ai"]).status, 1);
});

test("a written handover outranks the list before it, and stays beside the list that follows", () => {
  const machine = world.clone("written");
  const agent = new Agent("claude-code", machine);
  agent.send("start");
  agent.send("tool", todos("One", "Two", "Three"));
  machine.json("handover", { input: body("Begun.", "Mind the leap year.") });
  agent.send("stop", { hook_event_name: "StopFailure" });
  assert.is(handovers(machine).length, 1);
  agent.send("tool", todos("+One", "Two", "Three"));
  agent.send("stop", { hook_event_name: "StopFailure" });
  agent.send("tool", todos("+One", "+Two", "Three"));
  agent.send("end");
  assert.match(
    machine.json("handover --resolve").handover.next_action,
    /^The open steps.*\n1\. Three\n\nThe Next Action of the handover of \S+ was:\nMind the leap year\.$/,
  );
});

test("the list of an agent that was killed reaches the next one, and a secret in it is not published", () => {
  const machine = world.clone("killed");
  const agent = new Agent("claude-code", machine);
  agent.send("start");
  agent.send("tool", todos(`Log in with ${["ghp", "a1B2".repeat(9)].join("_")}`, "Round"));
  const { id } = machine.json("leave").publish.record;
  assert.match(
    machine.json(`continuity show ${id}`).handover.body,
    "1. (This step held a secret, and is left out.)\n2. Round",
  );
  agent.send("tool", todos("Log in"));
  assert.match(new Agent("codex", machine).send("start"), "> 1. Log in");
});

/** The open steps that a new session is briefed with on a branch. */
function stepsOn(machine, branch) {
  machine.git("switch", "-q", branch);
  const briefing = new Agent("claude-code", machine, `reader-of-${branch}`).send("start");
  return briefing.match(/(?<=^> \d+\. ).*/gm) ?? [];
}

test("a hotfix in the same session leaves the feature its open steps", () => {
  const machine = world.clone("hotfix");
  const agent = new Agent("claude-code", machine);
  machine.git("switch", "-qc", "feat");
  agent.send("start");
  agent.send("tool", todos("+Parse", "Round", "Report"));
  machine.git("switch", "-qc", "hotfix", "main");
  agent.send("tool", todos("Mend the login", "Release"));
  machine.git("switch", "-q", "feat");
  agent.send("tool", todos("+Mend the login", "Release"));
  agent.send("end");
  assert.equal([stepsOn(machine, "feat"), stepsOn(machine, "hotfix")], [["Round", "Report"], ["Release"]]);
});

test("a list made just before its branch moves there, with no hook in between, and follows a rename", () => {
  const machine = world.clone("moved");
  const agent = new Agent("claude-code", machine);
  agent.send("start");
  agent.send("tool", todos("Tidy the README"));
  agent.send("stop");
  agent.send("tool", todos("Parse", "Round"));
  machine.git("switch", "-qc", "feat");
  machine.json("handover --derive");
  agent.send("tool", todos("+Parse", "Round"));
  machine.git("branch", "-m", "importer");
  assert.equal([stepsOn(machine, "importer"), stepsOn(machine, "main")], [["Round"], ["Tidy the README"]]);
});

test("a session's file from a release that named no branch still gives its steps", () => {
  const machine = world.clone("earlier");
  const agent = new Agent("claude-code", machine);
  agent.send("start");
  const list = {
    episode: ledger(machine, "session.started")[0].session,
    changed_at: 1,
    steps: [{ text: "Round", status: "open" }],
  };
  machine.write(".ai/local/state/agent-sessions/claude-code_claude-code-1.json", JSON.stringify({ list }));
  assert.equal(stepsOn(machine, "main"), ["Round"]);
});

test("words from another device are still withheld once a list has been put around them", () => {
  const own = new World();
  const { publish: { record } } = own.clone("desk").json("leave", {
    input: body("Begun.", "Go on.", "A foreign aim."),
  });
  const machine = own.clone("laptop");
  machine.json("arrive");
  const agent = new Agent("claude-code", machine);
  agent.send("start");
  agent.send("tool", todos("Round"));
  agent.send("stop", { hook_event_name: "StopFailure" });
  assert.match(machine.run("status").stdout, /saved here automatically.*A foreign aim/s);
  machine.json("handover --derive");
  machine.json(["continuity", "withdraw", record.id]);
  assert.is(machine.json("continuity publish", { status: 10 }).error.code, "handover_withheld");
  assert.not.match(machine.run("context").stdout, "A foreign aim");
});

test("ticking off the last step after done does not open the work again", () => {
  const machine = new World().clone("done");
  const agent = new Agent("claude-code", machine);
  agent.send("start");
  agent.send("tool", todos("Merge", "Report"));
  machine.json("leave");
  machine.json("done");
  const before = handovers(machine).length;
  agent.send("tool", todos("+Merge", "Report"));
  agent.send("end");
  assert.is(handovers(machine).length, before);
});

test("with automatic sync a change of the list reaches the remote, though the lid closes before any other hook", async () => {
  const own = new World();
  const machine = own.clone("lid");
  const [agent, later] = [new Agent("claude-code", machine), new Agent("codex", machine)];
  for (const each of [agent, later]) each.send("start");
  machine.git("config", "majordomus.autoSync", "true");
  agent.send("tool", todos("+Parse", "Round the credit notes"));
  const saved = () => own.remote.git("for-each-ref", "--format=%(refname:lstrip=3)", "refs/majordomus/saves");
  for (let tries = 0; tries < 300 && !saved(); tries++) await pause(400);
  assert.match(machine.json(`continuity show ${saved()}`).handover.body, "1. Round the credit");
});

test.run();
