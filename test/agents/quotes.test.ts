// What each real client gives its hooks of the request and the reply.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { keepQuotes, quotesOn } from "../support/quotes.ts";
import { converse } from "./clients.ts";
import { installed } from "./scenes.ts";

const [prompt, text] = ["Round VAT on credit notes", "Half done. Next, cover refunds."];

for (const name of ["claude-code", "codex", "gemini", "opencode", "copilot"]) {
  test(`${name}'s words move to the branch that it makes`, async () => {
    const machine = keepQuotes(installed(name, " --local"));
    // No hook then starts a sync that would outlive the test.
    machine.env.CODEX_SANDBOX_NETWORK_DISABLED = "1";
    await converse(name, machine, (_, number) => {
      // Codex's sandbox would refuse the model's own command.
      if (number === 1) machine.git("switch", "-qc", "feat");
      return number === 1 ? { command: "touch vat.ts" } : { text };
    }, { prompt });
    // `opencode run` puts quotation marks around an argument with spaces.
    const first_request = name === "opencode" ? `"${prompt}"` : prompt;
    assert.equal(quotesOn(machine), { first_request, ...name !== "copilot" && { reply: text } });
    machine.git("switch", "-q", "main");
    assert.equal(quotesOn(machine), {});
  });
}

test.run();
