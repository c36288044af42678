import { test } from "uvu";
import * as assert from "uvu/assert";
import { stringify } from "yaml";
import { Failure } from "../../src/core/failure.ts";
import { parseMesh, parsePolicy, parseShared } from "../../src/core/settings/parse.ts";
import { drawing } from "../support/corpus/drawing.ts";
import { fc, holds, textOf } from "../support/property.ts";

const file = (text) => ({ name: "settings.yaml", text });
const hex = (length) =>
  fc.string({ unit: fc.constantFrom(..."0123456789abcdef"), minLength: length, maxLength: length });
const written = fc.record({
  collectionStyle: fc.constantFrom("block", "flow"),
  defaultStringType: fc.constantFrom("PLAIN", "QUOTE_DOUBLE", "QUOTE_SINGLE"),
  indent: fc.constantFrom(2, 4),
  indentSeq: fc.boolean(),
  opening: fc.constantFrom("", "\ufeff", "---\n", "# Ours\n\n"),
  closing: fc.constantFrom("", "\n\n", "...\n", "---\n"),
  end: fc.constantFrom("\n", "\r\n", "  \n"),
}).map(({ opening, closing, end, ...options }) => (value) =>
  file((opening + stringify(value, { ...options, lineWidth: 0 }) + closing).replaceAll("\n", end))
);

test("a mesh file reads the same in any YAML style", () =>
  holds(fc.property(fc.array(hex(64), { minLength: 1, maxLength: 3 }), fc.boolean(), written, (allow, tofu, write) => {
    const mesh = {
      schema: "mesh/v1",
      cooperation: { repository: "0123" },
      trust: { policy: tofu ? "tofu" : "allowlist", allow },
    };
    assert.equal(parseMesh(write(mesh)), { repository: "0123", trustsEveryKey: tofu, allow });
  })));

test("our own settings read the same in any YAML style", () =>
  holds(fc.property(hex(64), hex(32), hex(32), fc.nat(), written, (key, id, parent, headroom, write) => {
    const settings = { repository: id, retired: { [key]: [id] }, withdrawn: [id], withdrawn_parents: { [id]: parent } };
    const read = parseShared(write({ ...settings, fill: { headroom } }));
    assert.equal([read.repository, [...read.retired], [...read.withdrawn]], [id, [[key, [id]]], [[id, parent]]]);
    assert.is(read.fill.headroom, headroom);
  })));

const SECRET = `ghp_${drawing(2).alnum(36)}`;
const KEYS = [
  "schema",
  "trust",
  "allow",
  "policy",
  "retired",
  "withdrawn",
  "fill",
  "share",
  "ref",
  "session",
  "freshness",
];
const damaged = textOf([
  ...KEYS.flatMap((key) => [`${key}: `, `${key}:\n  `]),
  ..."\n\t []{},\"'|>#?%",
  ...[": ", "- ", "&a ", "*a", "<<: ", "!!binary ", "!x ", "\n---\n", "true", "1", SECRET, `${SECRET}: `],
], 10);

test("any text gives settings or an error that names the line and repeats no secret", () =>
  holds(
    fc.property(damaged, fc.constantFrom(parseMesh, parsePolicy, parseShared), (text, parse) => {
      try {
        parse(file(text));
      } catch (error) {
        assert.instance(error, Failure);
        assert.match(error.message, /^settings\.yaml, line \d+: .* Mend it/);
        assert.not.match(error.message, SECRET.slice(4, 10));
      }
    }),
    1500,
  ));

const refusal = (parse, text, message) =>
  assert.throws(() => parse(file(text)), (error) => error.message.includes(message));

test("a slip in a key is named, a repeated key is refused, and so is a second document", () => {
  refusal(
    parseShared,
    "track_session: true",
    "line 1: there is no setting track_session. Did you mean track_sessions?",
  );
  refusal(parseMesh, "trust:\n  policy: allowlist\n  policy: tofu\n", "line 3: trust.policy is set twice");
  refusal(parseMesh, "id: a\n---\ntrust:\n  policy: tofu\n", "line 2: a second YAML document");
});

test("a file typed with tabs or pasted from a page reads as the clean one", () => {
  const clean = `trust:\n  policy: allowlist\n  allow:\n    - ${"ab".repeat(32)}\n`;
  for (const text of [clean.replaceAll("  ", "\t"), clean.replaceAll(" ", "\u00a0"), `\`\`\`yaml\n${clean}\`\`\`\n`]) {
    assert.equal(parseMesh(file(text)).allow, ["ab".repeat(32)]);
  }
  refusal(parseMesh, clean.replace("  ", "\t"), "line 2: this is not valid YAML (tab as indent)");
});

test("an anchor stands for its value", () => {
  const key = "ab".repeat(32);
  assert.equal(parseMesh(file(`ours: &key ${key}\nteam: &team\n  allow: [*key]\ntrust: *team\n`)).allow, [key]);
  refusal(parseMesh, `ours: &key ${key}\ntrust:\n  allow: [${"*key, ".repeat(101)}]`, "over 100 aliases");
});

test("deep nesting is refused, and twenty thousand withdrawals are read", () => {
  for (const opening of ["[", "- ", "{a: "]) refusal(parseMesh, `trust: ${opening.repeat(20_000)}`, "line 1: ");
  const ids = Array.from({ length: 20_000 }, (_, at) => at.toString(16).padStart(32, "0"));
  const text = `withdrawn: [${ids}]\nwithdrawn_parents:\n${ids.map((id) => `  ${id}: ${ids[0]}\n`).join("")}`;
  assert.equal([...parseShared(file(text)).withdrawn], ids.map((id) => [id, ids[0]]));
});

test.run();
