import { parse } from "jsonc-parser";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { PROVIDER_NAMES, PROVIDERS } from "../../src/agents/index.ts";
import { EVENTS } from "../../src/agents/provider.ts";
import { hookedEvents, withHooks, withoutHooks } from "../../src/agents/settings/hooks.ts";
import { readFill } from "../../src/agents/transcript.ts";
import { captureSessionCommand as session } from "../../src/features/hooks/run-hook.ts";
import { invocationOf, UNATTENDED } from "../../src/host/invocation.ts";
import { ledger, USAGE_ROWS } from "../support/agents.ts";
import { fc, holds, textOf } from "../support/property.ts";
import { temporaryFolder, World } from "../support/world.ts";

const SECRET = ["sk", "ant", "a1B2".repeat(8)].join("-");
const MEMBERS = [
  "session_id sessionId conversation_id cwd workspace_roots transcript_path hook_event_name reason trigger agent_id",
  "stop_hook_active tool_name toolName tool_input error hookEventName cursor_version timestamp __proto__",
].join(" ").split(" ");

// No fragment leads out of the checkout, so that a folder or transcript that is named is the test's own or nobody's.
const word = fc.oneof(
  fc.constantFrom(
    "Stop",
    "PostToolUse",
    "StopFailure",
    "TaskUpdate",
    "manual",
    "clear",
    "hand",
    "README.md",
    ".git",
    "x".repeat(5000),
  ),
  textOf(["a", "\n", "\0", "\"", "\ud800", "-", ": "], 5).map((text) => `n${text.replaceAll("/", "")}`),
);
const members = fc.dictionary(
  fc.constantFrom(...MEMBERS),
  fc.oneof(word, word, fc.array(word, { maxLength: 1 }), fc.constantFrom(null, true, 7, {})),
);
const payload = fc.tuple(members, fc.option(fc.nat(200), { freq: 2 })).map(([given, cut]) =>
  JSON.stringify({ prompt: SECRET, ...given }).slice(0, cut === null || cut % 3 ? undefined : cut)
);

test("no payload fails a hook, breaks the ledger or has its conversation repeated", async () => {
  const machine = new World().clone("a");
  machine.git("config", "majordomus.askBeforeFull", "true");
  const call = fc.record({ provider: fc.constantFrom(...PROVIDER_NAMES), event: fc.constantFrom(...EVENTS) });
  await holds(
    fc.asyncProperty(call, payload, async (input, text) => {
      const said = [];
      const terminal = { ...UNATTENDED, input: () => Promise.resolve(text), notice: (line) => said.push(line) };
      const output = await session.run(
        input,
        invocationOf({ directory: machine.dir, variables: machine.env, terminal }),
      );
      assert.not.match(JSON.stringify([output, said]), SECRET.slice(0, 12));
    }),
    80,
  );
  assert.ok(ledger(machine, "session.started").length > 0);
  assert.equal(ledger(machine, "provider.event.failed"), []);
  assert.is(machine.exec(["grep", "-r", SECRET, ".ai"]).status, 1);
});

test("whatever surrounds the last usage row of a transcript, its figure is the one read", () => {
  const path = join(temporaryFolder(), "transcript.jsonl");
  const noise = textOf([
    "\n",
    "{",
    "}",
    "null",
    "\"usage\"",
    "\"tokens\"",
    "\"token_count\"",
    ":",
    "{\"tokens\":null}",
    "[]",
  ]);
  const gauged = fc.constantFrom(...PROVIDERS.filter(({ gauge }) => gauge?.marks.length));
  holds(fc.property(gauged, fc.integer({ min: 10, max: 1e6 }), noise, noise, ({ name, gauge }, used, before, after) => {
    const row = (figure) => JSON.stringify(USAGE_ROWS[name](figure));
    writeFileSync(path, [row(77), before, row(used), after].join("\n"));
    assert.is(readFill(path, gauge).used, used);
  }));
});

test("in any layout, adding our hooks and taking them out keeps every value and comment", () => {
  const gap = fc.constantFrom("", "", " ", "\n", "\r\n\t", " /* note, ] */ ", " // note, }\n");
  const theirs = fc.array(fc.constantFrom({ command: "make" }, { hooks: [{ command: "lint" }] }), {
    minLength: 1,
    maxLength: 2,
  });
  const hooks = fc.dictionary(fc.constantFrom("Stop", "stop", "SessionEnd", "Other"), theirs, { minKeys: 1 });
  const settings = fc.record(
    { version: fc.constant(1), hooks, model: fc.constant("m") },
    { requiredKeys: ["version", "model"] },
  );
  const comments = (text) => text.match(/note/g)?.length;
  holds(
    fc.property(
      fc.constantFrom(...PROVIDERS.filter(({ wiring }) => wiring.entry)),
      settings,
      fc.infiniteStream(gap),
      fc.boolean(),
      (provider, value, gaps, trailing) => {
        const plain = JSON.stringify(value);
        const text = (trailing ? plain.replace(/[\]}]/g, ",$&") : plain)
          .replace(/[[\]{},]/g, (mark) => gaps.next().value + mark + gaps.next().value);
        const narrow = withHooks(provider, "settings", text, { everyTool: false, platform: "linux" });
        const installed = withHooks(provider, "settings", narrow, { everyTool: true, platform: "win32" });
        assert.not.match(installed, "matcher");
        assert.equal(hookedEvents(provider, "settings", installed), Object.keys(provider.wiring.events));
        const restored = withoutHooks(provider, "settings", installed);
        const errors = [];
        assert.is(JSON.stringify(parse(restored, errors, { allowTrailingComma: trailing })), plain);
        assert.equal([errors, comments(restored)], [[], comments(text)]);
      },
    ),
  );
});

test.run();
