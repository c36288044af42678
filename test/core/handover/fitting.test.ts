import { test } from "uvu";
import * as assert from "uvu/assert";
import { escaped, unescaped } from "../../../src/core/codec/escapes.ts";
import { withRelativePaths, withShortHomes } from "../../../src/core/handover/local-paths.ts";
import { readSections } from "../../../src/core/handover/sections.ts";
import { dropSections } from "../../../src/core/handover/shorten.ts";
import { numbered, textOf } from "../../../src/core/handover/typed-text.ts";
import { holdsSecretShape } from "../../../src/core/record/portability.ts";
import { absolute, drawing } from "../../support/corpus/drawing.ts";
import { fc, holds, textOf as textFrom } from "../../support/property.ts";

test("a path in the checkout becomes relative, and its look-alikes stay", () => {
  const relative = (text) => withRelativePaths(text, ["/srv/c++/shop", "D:\\src\\shop"]);
  const typed = [
    "`/srv/c++/shop/a.ts:4`",
    "cd /srv/c++/shop && ls",
    "[a](file:///srv/c++/shop/a)",
    "(/srv/c++/shop/)",
    "D:\\src\\shop\\a",
  ];
  assert.equal(typed.map(relative), ["`a.ts:4`", "cd . && ls", "[a](a)", "(./)", "a"]);
  for (const text of ["/srv/c++/shop-2/a", "/mnt/srv/c++/shop/a", "/srv/c++/shop.old"]) assert.is(relative(text), text);
});

test("a home path in any spelling becomes ~/...", () => {
  const homes = [
    absolute("home", "dev", "a", "b"),
    `file://${absolute("Users", "dev", "a", "b")}`,
    absolute("root", "a", "b"),
    absolute("mnt", "c", "Users", "dev", "a", "b"),
    ["C:", "Users", "Build Agent", "a", "b"].join("\\"),
    ["", "", "wsl$", "Ubuntu", "home", "dev", "a", "b"].join("\\"),
    "/var/lib/ci/a/b",
  ];
  for (const path of homes) assert.is(withShortHomes(`see "${path}".`, "/var/lib/ci"), `see "~/a/b".`, path);
  for (const text of ["src/home/a", "@/home/a", "https://example.com/home/a"]) {
    assert.is(withShortHomes(text, "/x"), text);
  }
});

test("the least needed sections go first, and the three that count stay", () => {
  const section = (title, size = 4000) => `# ${title}\n${"x".repeat(size)}\n`;
  const body = ["Objective", "Session log", "Files", "Dead ends", "Current State", "Next Action"].map((title) =>
    section(title)
  ).join("");
  const dropped = (most, mustStay?) =>
    dropSections(numbered(body.trimEnd()), most, mustStay).dropped.map(({ title }) => title);
  assert.equal([25_000, 23_000, 19_000, 15_000].map((most) => dropped(most)), [
    [],
    ["Session log"],
    ["Session log", "Files"],
    ["Session log", "Files", "Dead ends"],
  ]);
  assert.equal(dropped(23_000, ({ number }) => number === 4), ["Files"]);
  assert.equal(dropped(5000), [], "nothing is dropped in vain");
  const least = textOf(dropSections(numbered(body.trimEnd()), 11_000).lines);
  assert.equal(Object.values(readSections(least)).map((text) => text.slice(0, 4)), ["xxxx", "Left", "xxxx"]);
});

const BRANCH = ["bug/sk", "41", "keep", "totals", "in", "whole", "cents"].join("-");

test("a branch's name and a placeholder are escaped, and a key is not", () => {
  const placeholder = ["ghp", "x".repeat(36)].join("_");
  for (const text of [`On ${BRANCH}.`, placeholder]) {
    assert.equal([holdsSecretShape(text), holdsSecretShape(escaped(text, [BRANCH]))], [true, false]);
  }
  const key = `sk-${drawing(3).alnum(40)}`;
  assert.is(escaped(`${key} ${BRANCH}`, [key]), `${key} ${BRANCH}`);
});

test("an escape is undone exactly, whatever backslashes were typed", () =>
  holds(
    fc.property(textFrom(["sk", "\\", " ", BRANCH, BRANCH.slice(6), "ghp", "_", "x".repeat(12), "-"], 8), (text) => {
      assert.is(unescaped(escaped(text, [BRANCH])), text);
    }),
    3000,
  ));

test.run();
