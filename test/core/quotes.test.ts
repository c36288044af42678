// Which prompts are requests, how a quotation is cut, and which branch's list a step belongs to.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { handoverRequest } from "../../src/core/briefing/context-window.ts";
import { changeLists, divideList } from "../../src/core/state/branch-steps.ts";
import { cutToSize } from "../../src/core/state/quotes.ts";
import { substanceOf, typedPart } from "../../src/core/state/requests.ts";
import { byteLength } from "../../src/core/text.ts";
import { fc, holds, textOf } from "../support/property.ts";

// dprint-ignore
const PROMPTS = {
  none: [
    "continue", "go on", "yes", "ok do it", "Yes, please go ahead!", "Please continue where you left off.", "keep going",
    "Looks good, thanks", "do the next step", "try again", "2", "👍", "", "/clear", "/review", "/model opus",
    "sí, continúa por favor", "ja, mach bitte weiter", "oui, vas-y", "да, продолжай пожалуйста", "ano, pokračuj prosím",
    "好的，请继续", "続けてください", "はい、お願いします", "네 계속 진행해 주세요", "jatka", "ทำต่อเลย",
  ],
  brief: ["use Postgres", "jatka vain"],
  whole: [
    "fix the tests", "Add dark mode", "Fix #123", "continue with src/vat.ts", "/review the rounding of credit notes",
    "/src/vat.ts is broken", "Arregla el redondeo del IVA", "Исправь округление налога", "修复登录页面的错误",
    "ログイン画面を直して", "로그인 오류를 수정해줘",
  ],
};

for (const [substance, prompts] of Object.entries(PROMPTS)) {
  test(`prompts whose substance is ${substance}`, () => {
    assert.equal(prompts.filter((prompt) => (substanceOf(prompt) ?? "none") !== substance), []);
  });
}

test("only what a person typed is a request", () => {
  for (
    const [prompt, typed = ""] of [
      ["<task-notification>\n<id>7</id> finished its review\n</task-notification>\nRead the output file."],
      ["<teammate-message from=\"a\">Rewrite the parser</teammate-message>"],
      ["Stop hook feedback:\nRun the linter first"],
      [handoverRequest(90, 100, { command: "majordomus" })],
      ["<ide_opened_file>a.ts</ide_opened_file>\nRound the VAT", "Round the VAT"],
      ["Round the VAT\n<system-reminder>Be brief.</system-reminder>", "Round the VAT"],
      ["<div>x</div> is not centred", "<div>x</div> is not centred"],
      ["Restyle <my-card>x</my-card>", "Restyle <my-card>x</my-card>"],
    ]
  ) assert.is(typedPart(prompt), typed);
});

test("a long text keeps its two ends, within its bound, and never part of a word", () => {
  assert.match(
    cutToSize({ kind: "reply", text: `Done. ${"log ".repeat(900)}Next, round.` }),
    /^Done\. .* \[…\] .*round\.$/,
  );
  holds(fc.property(textOf(["k".repeat(333) + " ", "é".repeat(90) + " ", "😀 ", "\n"], 30), (text) => {
    const cut = cutToSize({ kind: "request", text });
    assert.ok(byteLength(cut) <= 1000 && cut.isWellFormed());
    assert.ok((cut.replace("[…]", "").match(/[!-~]+/g) ?? []).every((word) => text.match(/[!-~]+/g).includes(word)));
  }));
});

/** `+` marks a finished step. A step's id is its text. */
const list = (texts) =>
  texts.split(" ").filter(Boolean).map((text) => ({
    id: text.at(-1),
    text: text.at(-1),
    status: text[0] === "+" ? "done" : "open",
  }));
const spelled = (steps) => steps.map(({ text, status }) => status === "done" ? `+${text}` : text).join(" ");

for (
  const [name, own, other, change, expected, isOnDefaultBranch = false] of [
    ["a new list leaves another branch's alone", "", "a b", "h", ["h", "a b"]],
    ["a list that holds both branches' steps is divided", "", "a b", "+a b h", ["h", "+a b"]],
    ["one shared step does not join two lists", "", "a t", "h +t", ["h +t", "a t"]],
    ["back from a hotfix, its list stays its own", "a b", "h", "+h r", ["a b", "+h r"]],
    ["a plan from the default branch is carried out here", "", "a b", "+a b", ["+a b", "+a b"], true],
    ["a step is ticked by its id where it was made", "h", "a b", { id: "a", status: "done" }, ["h", "+a b"]],
    ["an id that is used again is a new step", "", "a", { id: "a", text: "h" }, ["h", "a"]],
  ]
) {
  test(name, () => {
    const made = typeof change === "string"
      ? { isWhole: true, steps: list(change) }
      : { isWhole: false, steps: [change] };
    const after = changeLists(list(own), [{ steps: list(other), isOnDefaultBranch }], made);
    assert.equal([after.own, ...after.others].map(spelled), expected);
  });
}

test("from a feature's branch, steps go to a new one only if they displaced the feature's", () => {
  assert.equal(Object.values(divideList(list("a b"), list("h"), false)).map(spelled), ["a b", "h"]);
  assert.equal(
    [divideList([], list("a b"), false), divideList(list("a"), list("+a b"), false)],
    [undefined, undefined],
  );
});

test.run();
