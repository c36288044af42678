import { test } from "uvu";
import * as assert from "uvu/assert";
import { parse } from "yaml";
import { readSections, scanBody, SECTIONS } from "../../src/core/handover/sections.ts";
import { formatDecision, headingOf, parseDecisions } from "../../src/core/state/decisions.ts";
import { withoutComments } from "../../src/core/state/entries.ts";
import { formatFields, formatFrontMatter, parseFields, parseFrontMatter } from "../../src/core/state/fields.ts";
import { plainLines } from "../../src/core/text.ts";
import { fc, holds, textOf } from "../support/property.ts";

const MARKS = ["---", "\n---\n", "- ", ": ", "key:", "[]", "## ", "\n## ", "===", "<!--", "-->", "```", "~~~", "\r\n"];
const text = textOf([...MARKS, ..."a \t\n\r\0\u2028\ufeff\"'\\#:é", "# Objective\n", "## Next Action"]);
const saved = fc.tuple(fc.constantFrom("", "\ufeff"), fc.constantFrom("\n", "\r\n"))
  .map(([mark, end]) => (clean) => mark + clean.replaceAll("\n", end));
const fields = fc.dictionary(
  fc.constantFrom("owner", "task", "branch", "changed_files", "a.b-c"),
  fc.oneof(text, fc.array(text, { maxLength: 3 })),
  { noNullPrototype: true },
);

test("front matter gives back its fields and body, however it was saved", () =>
  holds(fc.property(fields, text.map((body) => body.replaceAll("\r", "")), saved, (written, body, save) => {
    assert.equal(parseFrontMatter(save(formatFrontMatter(written, body))), { fields: written, body });
  })));

test("a full YAML parser reads the same fields", () =>
  holds(fc.property(fields, (written) => {
    const expected = Object.entries(written).map(([key, value]) => [key, value.length === 0 ? "" : value]);
    assert.equal(Object.entries(parse(formatFields(written), { schema: "failsafe" }) ?? {}), expected);
  })));

test("any text parses to fields that survive being written again", () =>
  holds(fc.property(text, (damaged) => {
    const read = parseFrontMatter(`---\n${damaged}`)?.fields ?? parseFields(damaged);
    assert.equal(parseFields(formatFields(read)), read);
  })));

test("front matter may have spaces after its dashes, and may end the file", () => {
  assert.equal(parseFrontMatter("--- \nbranch: main\n---\t\n\nText"), { fields: { branch: "main" }, body: "Text" });
  assert.equal(parseFrontMatter("---\nbranch: main\n---"), { fields: { branch: "main" }, body: "" });
  assert.is(parseFrontMatter("---\nbranch: main\n----\n"), undefined);
});

test("no decision's text adds, hides or renames an entry, and carrying it again changes nothing", () =>
  holds(fc.property(fc.array(fc.record({ title: text, text })), saved, (decisions, save) => {
    const read = parseDecisions(save(`# Decisions\n${decisions.map(formatDecision).join("")}`));
    assert.equal(read.map(({ title }) => title), decisions.map(({ title }) => headingOf(title)));
    assert.equal(parseDecisions(read.map(formatDecision).join("")), read);
  })));

test("blanking comments keeps every line in its place", () =>
  holds(fc.property(text, (log) => {
    assert.is(withoutComments(log).split("\n").length, plainLines(log).split("\n").length);
  })));

const prose = textOf([..."ab \n-*é", "`code`"]).map((value) => `x${value.replace(/[#~\r]|``/g, "")}x`);
const content = fc.tuple(
  prose,
  fc.constantFrom("", "\n```\n# Objective\n```", "\n~~~~\n~~~\n# Next Action\n~~~~", "\n#### Deep"),
)
  .map((parts) => parts.join(""));
const heading = fc.constantFrom(
  (name) => `# ${name}`,
  (name) => `##${name.toUpperCase()}:`,
  (name) => `  ### **${name.toLowerCase()}** ###  `,
);

test("sections are found in any order and style, and never inside a fence", () =>
  holds(fc.property(
    fc.tuple(content, content, content),
    fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
    heading,
    saved,
    (texts, order, style, save) => {
      const body = order.map((at) => `${style(SECTIONS[at])}\n\n${texts[at]}\n`).join("\n");
      assert.equal(Object.values(readSections(save(body))), texts);
    },
  )));

test("any body scans without losing a line, and its sections are parts of it", () =>
  holds(fc.property(text, (body) => {
    assert.is(scanBody(body).map((line) => line.text).join("\n"), plainLines(body));
    for (const section of Object.values(readSections(body))) assert.ok(plainLines(body).includes(section));
  })));

test("a line of a million backticks with one more at its end opens no fence", () => {
  assert.is(readSections(`${"`".repeat(1e6)} \`\n# Objective\nShip.`).objective, "Ship.");
});

test.run();
