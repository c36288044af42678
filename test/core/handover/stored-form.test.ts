import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Failure } from "../../../src/core/failure.ts";
import { checkpointBody } from "../../../src/core/handover/problems.ts";
import { readSections } from "../../../src/core/handover/sections.ts";
import { TEMPLATE } from "../../../src/core/handover/typed-text.ts";
import { storedBody } from "../../support/reading.ts";

const typed = (heading) =>
  `${heading("Objective", 1)}\nShip.\n\n${heading("Current State", 2)}\nHalf.\n\n${heading("Next Action", 3)}\nTest.\n`;
const CLEAN = typed((name) => `# ${name}`);

const SAME = {
  "deeper headings": typed((name) => `### ${name}`),
  "capitals and a colon": typed((name) => `## ${name.toUpperCase()}:`),
  "no space after the mark": typed((name) => `#${name}`),
  "closing marks": typed((name) => `## ${name} ##`),
  "bold": typed((name) => `**${name}**`),
  "bold with a colon inside": typed((name) => `**${name}:**`),
  "bold with a colon outside": typed((name) => `__${name}__:`),
  "bold in a heading": typed((name) => `## **${name}**`),
  "double underline": typed((name) => `${name}\n=========`),
  "single underline": typed((name) => `${name}\n---`),
  "plain labels": typed((name) => `${name}:`),
  "numbered": typed((name, number) => `## ${number}. ${name}`),
  "numbered and bold": typed((name, number) => `${number}. **${name}**`),
  "an emoji": typed((name) => `## 🎯 ${name}`),
  "a plural": CLEAN.replace("Next Action", "Next Actions"),
  "a no-break space": CLEAN.replace("# Next Action", "#\u00a0Next\u00a0Action"),
  "text on the label's line": "**Objective:** Ship.\n\nCurrent state: Half.\n\n## Next action: Test.",
  "a byte-order mark and CRLF": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
  "blank lines around": `\n\n${CLEAN}\n \n`,
  "an indented here-document": CLEAN.replace(/^(?=.)/gm, "      "),
  "the template, filled in under its prompts": TEMPLATE.replace(/done>/, "$&\nShip.").replace(/tried>/, "$&\nHalf.")
    .replace(/do>/, "$&\nTest."),
};

for (const [form, text] of Object.entries(SAME)) {
  test(`a handover with ${form} is stored as the clean one`, () => assert.is(storedBody(text), CLEAN));
}

test("what only looks like a heading or a field stays text", () => {
  const state = [
    "**Next action:** was wrong last time",
    "Objective measures are lacking.",
    "The branch: main",
    "```",
    "# Objective",
    "head: abc",
    "```",
    "<https://example.com>",
  ].join("\n");
  assert.is(readSections(storedBody(CLEAN.replace("Half.", state))).current_state, state);
});

test("a title stays, and other headings keep their place in the outline", () => {
  const text =
    "# Handover\n## Objective\nShip.\n## Current State\n### Done\nHalf.\n## Next Action\nTest.\n## Notes\nNone.\n";
  const stored = storedBody(text);
  assert.ok(stored.startsWith("# Handover\n# Objective\n"));
  assert.equal(readSections(stored), { objective: "Ship.", current_state: "## Done\nHalf.", next_action: "Test." });
});

const REFUSED = [
  [CLEAN.replace("Half.\n", ""), "section_empty", /Current State section on line 4/],
  [CLEAN.replace("Test.", "- <what next>"), "section_empty", /Next Action section on line 7/],
  [CLEAN.replace("Ship.", "<!-- later -->"), "section_empty", /Objective section on line 1/],
  [TEMPLATE, "section_empty", /Objective section on line 3/],
  [CLEAN.replace("# Next Action\n", ""), "section_missing", /no Next Action section/],
  [CLEAN.replace("Half.", "```\nHalf."), "section_missing", /line 8 is inside a code fence/],
  [`${CLEAN}## objective\nMore.\n`, "section_repeated", /Objective .* line 1 and line 9/],
  [`\n${CLEAN}branch: main\n`, "identity_field", /Line 10 .* branch/],
  [CLEAN.replace("Half", "H\0"), "not_text", /Line 5/],
];

for (const [text, code, message] of REFUSED) {
  test(`${code} says ${message}`, () => {
    assert.throws(() => storedBody(text), (error) => error.code === code && message.test(error.message));
  });
}

test("a checkpoint may fill the cap but not pass it, and blank lines around it do not count", () => {
  assert.is(checkpointBody("\r\na\r\nb\r\n\r\n", 2), "a\nb\n");
  assert.throws(() => checkpointBody("\na\nb\nc", 2), /3 lines; line 4 is past the cap of 2/);
});

test("any mix of lines is refused, or stored with three sections in a form that is stable", () => {
  const noise = fc.oneof(
    fc.constantFrom("", "text", "```", "---", "## Notes", "#### Deep", "**Objective**", "head: x", "<x>", "\r", "  y"),
    fc.string({ maxLength: 8 }),
  );
  const section = (name) =>
    fc.tuple(
      fc.constantFrom(`# ${name}`, `### ${name}:`, `**${name}**`, `${name}: z`),
      fc.array(noise, { maxLength: 3 }),
    );
  let accepted = 0;
  const holds = fc.property(section("Objective"), section("Current State"), section("Next Action"), (...parts) => {
    let stored;
    try {
      stored = storedBody(parts.flat(2).join("\n"));
    } catch (error) {
      return assert.instance(error, Failure);
    }
    accepted++;
    assert.ok(Object.values(readSections(stored)).every(Boolean));
    assert.is(storedBody(stored), stored);
  });
  fc.assert(holds, { seed: 7, numRuns: 2000 });
  assert.ok(accepted > 200);
});

test.run();
