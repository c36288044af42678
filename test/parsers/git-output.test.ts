import { test } from "uvu";
import * as assert from "uvu/assert";
import { GitConfig } from "../../src/host/git/config.ts";
import { whatGitSaid, withoutCredentials } from "../../src/host/git/error-output.ts";
import { Git } from "../../src/host/git/git.ts";
import { drawing } from "../support/corpus/drawing.ts";
import { fc, holds, textOf } from "../support/property.ts";
import { World } from "../support/world.ts";

const SECRET = drawing(4).alnum(12);
const noise = textOf([..."a \n\r'\"@:/?😀", "://", "remote: ", "Counting objects: 5", "x".repeat(700)], 12);
const password = fc.tuple(
  fc.constantFrom("", "a/", "@", ":", "%2F", "?", "#", "'"),
  fc.constantFrom("", "/b", "@c", "="),
)
  .map(([before, after]) => before + SECRET + after);
const address = fc.oneof(
  password.map((value) => `https://ci:${value}@example.com/shop.git`),
  fc.constantFrom(
    `https://${SECRET}@example.com/`,
    `https://example.com/a.git?token=${SECRET}`,
    `ghp_${SECRET.repeat(3)}`,
  ),
);

test("what git said is bounded and repeats no credential", () =>
  holds(
    fc.property(noise, address, noise, (before, url, after) => {
      const said = whatGitSaid(`${before} '${url}': ${after}`);
      assert.not.match(said, SECRET);
      assert.ok(said.length <= 2000 && said.isWellFormed());
    }),
    500,
  ));

test("an address with no credential is kept whole", () => {
  for (const url of ["https://example.com:8443/@shop/a.git", "git@example.com:shop/a.git", "file:///srv/a@2/b"]) {
    assert.is(withoutCredentials(url), url);
  }
  assert.is(whatGitSaid("Counting objects: 5\rfatal: https://a:b@example.com/x\n"), "fatal: https://example.com/x");
});

const machine = new World().clone("laptop");
const git = new Git(machine.dir, machine.env);
const value = textOf([..."a \n\t\"\\=#;.é\u2028"], 8).map((text) => text.replace(/[\0\r]/g, ""));

test("settings read back as real git wrote them", () =>
  holds(
    fc.asyncProperty(value, fc.array(value, { minLength: 1, maxLength: 3 }), async (typed, values) => {
      const name = `R${typed.replaceAll("\n", "")}`;
      machine.write(".git/config", "");
      for (const url of values) machine.git("config", "--add", "--", `Remote.${name}.URL`, url);
      const config = await GitConfig.read(git);
      assert.equal(config.all(`remote.${name}.url`), values);
      assert.equal(config.remotes(), [name]);
    }),
    20,
  ));

test("a switch is on exactly when git says so", async () => {
  const spellings = [
    "",
    " =",
    ...["True", "yes", "ON", "off", "No", "0", "00", "1", "01", "-1", "2k", "0k"].map((word) => `=${word}`),
  ];
  machine.write(".git/config", `[a]\n${spellings.map((spelling, at) => `k${at}${spelling}\n`).join("")}`);
  const config = await GitConfig.read(git);
  for (const [at, spelling] of spellings.entries()) {
    assert.is(String(config.isOn(`a.k${at}`)), machine.git("config", "--type=bool", `a.k${at}`), spelling);
  }
});

test.run();
