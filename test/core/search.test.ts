import { test } from "uvu";
import * as assert from "uvu/assert";
import { Memory, searchMemory } from "../../src/core/memory.ts";
import { passageFinder, search } from "../../src/core/search.ts";

const item = (text, more = {}) => ({ text, names: [], id: "0".repeat(32), at: "2026-05-04T09:30:00Z", ...more });
const finds = (query, text, more) => search([item(text, more)], query).length === 1;
const order = (query, ...items) => search(items, query).map((found) => items.indexOf(found));

test("every word has to be there, in any order, in the text or in a name", () => {
  assert.ok(finds("backoff  jitter", "Add jitter\nto the backoff."));
  assert.ok(finds("laptop jitter", "Add jitter.", { names: ["laptop"] }));
  assert.ok(finds("retries", "", { names: ["fix/webhook-retries"] }));
  assert.not.ok(finds("jitter queue", "Add jitter to the backoff."));
  assert.not.ok(finds("topmain", "", { names: ["laptop", "main"] }));
});

test("letter case makes no difference in any script", () => {
  const pairs = [["ПРИВЕТ", "привет"], ["ΟΔΟΣ", "οδος"], ["STRASSE", "Straße"], ["İZMİR", "izmir"], ["ILIK", "ılık"]];
  for (const [upper, lower] of pairs) assert.ok(finds(upper, lower) && finds(lower, upper), upper);
  assert.ok(finds("请求", "限制请求速率"));
  assert.ok(finds("الفواتير", "استيراد الفواتير"));
});

test("composed and decomposed accents are alike", () => {
  for (const word of ["Café", "Việt", "한글", "がぎ"]) {
    const [whole, apart] = [word.normalize("NFC"), word.normalize("NFD")];
    assert.ok(finds(whole, apart) && finds(apart, whole) && finds(whole, "", { names: [apart] }), word);
  }
  for (const form of ["NFC", "NFD"]) {
    assert.not.ok(finds("cafe", "Café".normalize(form)), form);
    assert.ok(finds("izmir", "İzmir".normalize(form)), form);
  }
});

test("punctuation means itself", () => {
  for (const word of ["a.b", "(x", "[i]", "c++", "a\\b", "$1", "a|b", "--force", "x{2}", "#"]) {
    assert.ok(finds(word, `See ${word} here.`), word);
    assert.not.ok(finds(word, "a-b axb xx c i"), word);
  }
});

test("an id or a key is found by its first four digits or more, and by no others", () => {
  const hex = "3fa9c141".repeat(4);
  for (const more of [{ id: hex }, { names: [hex + hex] }]) {
    const found = ["3FA9", "3fa9c141", hex, "3fa", "a9c141", "41"].map((query) => finds(query, "", more));
    assert.equal(found, [true, true, true, false, false, false]);
  }
});

test("an issue is found with or without its number sign", () => {
  assert.ok(finds("#41", "", { names: ["41"] }) && finds("41", "", { names: ["#41"] }));
  assert.not.ok(finds("#41", "", { names: ["141"] }));
});

test("an id comes first, then a name, a whole word and a part of one", () => {
  const items = [
    item("Decaffeinated"),
    item("Order decaf."),
    item("", { names: ["Order decaf"] }),
    item("", { names: ["decaf"] }),
    item("", { id: "decaf".padEnd(32, "0") }),
  ];
  assert.equal(order("decaf", ...items), [4, 3, 2, 1, 0]);
  assert.equal(order("мир", item("Кумир"), item("Мирный"), item("Кумир и мир")), [2, 0, 1]);
});

test("the phrase comes before its words apart", () => {
  assert.equal(order("rate limit", item("Limit the rate."), item("The rate\nlimit holds.")), [1, 0]);
});

test("equals come newest first, whatever their time zones, and no words find everything", () => {
  const items = ["no time", "2026-05-04T12:00:00+05:00", "2026-05-04T09:00:00Z"].map((at) => item("Same.", { at }));
  assert.equal([order("same", ...items), order(" ", ...items)], [[2, 1, 0], [2, 1, 0]]);
});

test("a passage is the line with most of the words, from just before them", () => {
  const text = `The rate is low.\n${"Words that lead up to it. ".repeat(3)}Limit the rate.\nThe end.`;
  assert.is(passageFinder("rate limit")(text), "…Words that lead up to it. Limit the rate.");
  assert.equal([passageFinder("laptop")(text), passageFinder("")(text)], [undefined, undefined]);
});

/** Each record is a handover's three sections, then its decisions. */
function memoryOf(...records) {
  const memory = new Memory();
  records.forEach(([objective, state, next, ...decisions], at) => {
    const body = `# Objective\n${objective}\n\n# Current State\n${state}\n\n# Next Action\n${next}\n`;
    memory.addRecord({ handover: { body }, decisions, questions: [] }, { record: `r${at}`, names: [] });
  });
  return memory;
}

test("what the tool writes around an author's words is not searched, and the author's own are", () => {
  const text =
    "Task: t-1\nHead: abcdef0\nWhy: Floats drift.\nRejected: -\nEvidence: The head of the file.\nPrivate: true\n";
  const memory = memoryOf(["Import.", "Begun.", "Go on.", { title: "Cents", text }]);
  for (
    const words of ["task", "abcdef0", "why", "rejected", "evidence", "private", "objective", "state", "next action"]
  ) {
    assert.equal(searchMemory(memory, words, 9).rows, [], words);
  }
  assert.equal(searchMemory(memory, "head", 9).rows.map(({ excerpt }) => excerpt), ["The head of the file."]);
});

test("handovers that would read the same are found once, as the latest", () => {
  const memory = memoryOf(
    ["Import.", "One.", "Round."],
    ["Import.", "Two.", "Round."],
    ["Import.", "Three.", "Ship."],
  );
  const rows = (words) =>
    searchMemory(memory, words, 9).rows.map(({ from, next_action, repeats }) => [from.record, next_action, repeats]);
  assert.equal(rows("import"), [["r2", "Ship.", undefined], ["r1", "Round.", 1]]);
  assert.equal(rows("one"), [["r0", "Round.", undefined]]);
  const { rows: best, more } = searchMemory(memory, "import", 1);
  assert.equal([best.length, more], [1, 2]);
});

test.run();
