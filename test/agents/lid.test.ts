// The scene that the product exists for: the lid closes, and the work goes on elsewhere. After `setup` and `pair`,
// nobody types a command. The test's own commands only look.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import process from "node:process";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { ledger } from "../support/agents.ts";
import { holds, lacks } from "../support/episodes.ts";
import { assertUnseen } from "../support/private.ts";
import { converse } from "./clients.ts";
import { firstBriefing, handsOffPair, inTime, remoteHas, until } from "./scenes.ts";

const PURPOSE = "Round VAT per invoice, as the tax office does.";
const CLAUDE_REPLY = "Invoices are rounded. Credit notes remain.";
const FOLLOW_UP = "Now cover the credit notes.";
const CODEX_REPLY = "Credit notes are covered. Refunds remain.";

const NO_TODO_TOOL = ["--tools", "Bash,Write", "--allowedTools", "Write"];

/** Each machine has a temporary home of its own, which all that the test starts there inherits. */
const processesOn = ({ home }) =>
  readdirSync("/proc").filter((name) => /^\d+$/.test(name)).map(Number).filter((id) => {
    try {
      return readFileSync(`/proc/${id}/environ`, "utf8").split("\0").includes(`HOME=${home}`);
    } catch {
      return false;
    }
  });

/** All are stopped first, so that none can act on the end of another. */
async function killEverythingOn(machine) {
  await until(() => {
    const ids = processesOn(machine);
    for (const signal of ["SIGSTOP", "SIGKILL"]) {
      for (const id of ids) {
        try {
          process.kill(id, signal);
        } catch {
          // It has just ended by itself.
        }
      }
    }
    return ids.length === 0;
  });
}

const filesOn = (machine) => ({
  status: machine.git("--no-optional-locks", "status", "--porcelain"),
  readme: machine.read("README.md"),
  code: existsSync(machine.path("rounding.ts")) && machine.read("rounding.ts"),
});

/** One turn of Claude Code, whose session is still open when the machine dies. */
async function claudeWorks(world, laptop) {
  const calls = [
    { own: "Write", input: { file_path: laptop.path("rounding.ts"), content: "roundInvoices();\n" } },
    { command: "echo 'It follows the tax office.' >> README.md" },
  ];
  async function whileOpen() {
    try {
      await until(() => remoteHas(world, laptop, CLAUDE_REPLY));
    } finally {
      await killEverythingOn(laptop);
    }
  }
  const answer = (_, number) => calls[number - 1] ?? { text: CLAUDE_REPLY };
  const options = { prompt: PURPOSE, flags: NO_TODO_TOOL, exit: null, whileOpen };
  const [first] = await converse("claude-code", laptop, answer, options);
  assert.equal(first.match(/^(Write|TodoWrite|TaskCreate)$/gm), ["Write"]);
  assert.equal(ledger(laptop, "provider.event.received").map((entry) => entry.provider_event), ["start"]);
}

/** One session. Gives its briefing, and the files as they were at its first request to the model. */
async function goesOn(name, machine, prompt, ...answers) {
  let files;
  const [first] = await converse(name, machine, (_, number) => {
    if (number === 1) files = filesOn(machine);
    return answers[number - 1];
  }, { prompt });
  return { briefing: firstBriefing(first), files };
}

test("Claude Code's machine is killed after a turn, Codex goes on from it, and the work comes back", () =>
  inTime(async () => {
    const [world, laptop, desk] = handsOffPair("claude-code", "codex");
    await claudeWorks(world, laptop);
    const left = filesOn(laptop);
    assert.is(left.status, "M README.md\n?? rounding.ts");

    const edit = { command: "echo 'roundCreditNotes();' >> rounding.ts" };
    const codex = await goesOn("codex", desk, FOLLOW_UP, edit, { text: CODEX_REPLY });
    holds(codex.briefing, `> ${PURPOSE}`, `> ${CLAUDE_REPLY}`, "working tree dirty (2 changed files)");
    lacks(codex.briefing, "None is recorded", "has not been taken");
    assert.equal(codex.files, left);
    await until(() => remoteHas(world, desk, CODEX_REPLY));
    await killEverythingOn(desk);

    const claude = await goesOn("claude-code", laptop, "Carry on.");
    holds(claude.briefing, `> ${PURPOSE}`, `> ${FOLLOW_UP}`, `> ${CODEX_REPLY}`, "refs/majordomus/backup/");
    lacks(claude.briefing, CLAUDE_REPLY, "has not been taken");
    assert.equal(claude.files, { ...left, code: "roundInvoices();\nroundCreditNotes();\n" });

    assertUnseen(world.remote, "tax office", "nvoice", "redit", "Refunds", "rounding");
    assert.is(world.remote.git("rev-list", "--count", "--branches"), "1");
  }));

test.run();
