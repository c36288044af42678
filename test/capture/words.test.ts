// When a process that belongs to no session finds that a branch's words have changed.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { deriveHandover } from "../../src/features/notes/derive.ts";
import { withWorkspace } from "../../src/workspace/open.ts";
import { keepQuotes, startSession } from "../support/quotes.ts";
import { body, World } from "../support/world.ts";

const derives = ({ dir, env }) =>
  withWorkspace(
    { directory: dir, variables: env, now: () => new Date(), terminal: { notice() {} } },
    async (workspace) => await deriveHandover(workspace, { onlyForWords: true }) !== undefined,
  );

test("each kind of word is a change once, in any session or none, and files are none", async () => {
  const machine = keepQuotes(new World().clone("laptop"));
  machine.env.CODEX_SANDBOX_NETWORK_DISABLED = "1";
  const agent = startSession(machine);
  startSession(machine, "codex");
  const todos = [{ content: "Round", status: "pending" }];
  for (
    const [name, isChange, act] of [
      ["an edit", false, () => machine.write("vat.ts", "half")],
      ["a reply alone", false, () => agent.turn("hello", "Hello.")],
      ["a request on the default branch, which may yet move", false, () => agent.ask("Round VAT on credit notes")],
      ["the end of its turn", true, () => agent.answer("Begun.")],
      ["a step", true, () => agent.send("tool", { tool_name: "TodoWrite", tool_input: { todos } })],
      ["a reply", true, () => agent.answer("Further.")],
      ["a decision", true, () => machine.json("decision add Halves --why Law")],
      ["a question", true, () => machine.json("question add Refunds?")],
      ["a checkpoint", true, () => machine.json("checkpoint", { input: "Half way." })],
      ["a written handover", false, () => machine.json("handover", { input: body() })],
      ["a commit", false, () => machine.commit()],
    ]
  ) {
    act();
    assert.equal([await derives(machine), await derives(machine)], [isChange, false], name);
  }
});

test.run();
