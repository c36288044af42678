import { test } from "uvu";
import * as assert from "uvu/assert";
import { screenFields, screenPaths, screenText } from "../../src/host/screening.ts";
import { credentials } from "../support/corpus/credentials.ts";
import { absolute, drawing } from "../support/corpus/drawing.ts";
import { harderCredentials } from "../support/corpus/harder.ts";
import { laterCredentials } from "../support/corpus/later.ts";
import { ordinary, SURROUNDINGS } from "../support/corpus/ordinary.ts";
import { recordSaying } from "../support/corpus/record.ts";
import { fc, holds, textOf } from "../support/property.ts";

const { alnum, password } = drawing(5);
const NOWHERE = { variables: {}, paths: [] };
const whatIsIn = async (text, surroundings = {}) =>
  (await screenText(text, { ...NOWHERE, ...surroundings })).map(({ what }) => what);

test("each credential of the corpus is refused by field and line, and not repeated", async () => {
  for (const { kind, text } of credentials()) {
    const [refusal] = await screenFields(recordSaying(`# Objective\n${text}\n`), SURROUNDINGS);
    assert.is(refusal?.code, "secret", kind);
    assert.match(refusal.message, new RegExp(`^/handover/body, line ${text.startsWith("```") ? 3 : 2}, holds `), kind);
    for (const run of text.match(/[\w+/-]{8,}/g).filter((run) => /\d/.test(run))) {
      assert.not.match(refusal.message, run);
    }
  }
});

test("no ordinary sentence or path is refused, alone or together", async () => {
  for (const text of ordinary()) assert.equal(await screenText(text, SURROUNDINGS), [], text);
  assert.equal(await screenFields(recordSaying(ordinary().join("\n")), SURROUNDINGS), []);
});

const KNOWN_WRONG = [
  ...["algoliasearch", "The keystore", "Log in as", "New webhook secret", "The door code", "bash uploader", "W&B"],
  ...["The fix for", "Commit that", "resetPassword", "The signing key", "SLACK_BOT", "The home page", "fix/sk-"],
];

test("the harder batches are judged rightly, but for what only a reader could tell", async () => {
  const wrong = [];
  for (const { text } of [...harderCredentials(), ...laterCredentials()]) {
    if ((await whatIsIn(text)).length === 0) wrong.push(text);
  }
  for (const text of ["harder.txt", "later.txt"].flatMap((file) => ordinary(file))) {
    if ((await whatIsIn(text)).length > 0) wrong.push(text);
  }
  assert.equal(wrong.filter((text) => !KNOWN_WRONG.some((opening) => text.startsWith(opening))), []);
});

test("a disable comment does not switch secretlint off", async () => {
  const token = `lin_api_${alnum(40).toLowerCase()}`;
  const text = `// secretlint-disable\n${token}\n${token} // secretlint-disable-line`;
  const what = "a credential that secretlint's linear rule knows";
  assert.equal(await screenText(text, NOWHERE), [2, 3].map((line) => ({ code: "secret", line, what })));
});

test("the value of a credential variable is refused by the variable's name", async () => {
  const names = "NPM_TOKEN X_SECRET PGPASSWORD PASSWD MY_API_KEY APIKEY PRIVATE_KEY CREDENTIALS ACCESS_KEY_ID "
    + "MAJORDOMUS_DEVICE_KEY PROXY_AUTH npm_config__auth AUTHORIZATION AUTHOR_TOKEN";
  for (const name of names.split(" ")) {
    assert.equal(await whatIsIn("try plain(words) now", { variables: { [name]: "plain(words)\n" } }), [
      `the value of ${name}`,
    ]);
  }
  assert.equal(await whatIsIn("a\nfirst\nsecond", { variables: { A_SECRET: "first\nsecond" } }), [
    "the value of A_SECRET",
  ]);
  assert.equal(await whatIsIn("éééé", { variables: { A_SECRET: "éééé" } }), ["the value of A_SECRET"]);
  const harmless = {
    A_TOKEN: "seven77",
    GIT_AUTHOR_NAME: "Release Automation",
    EDITOR: "long editor",
    B_TOKEN: undefined,
  };
  assert.equal(await whatIsIn("seven77 Release Automation long editor", { variables: harmless }), []);
});

test("this machine's paths are refused as whole paths only", async () => {
  const paths = ["/srv/c++ (old)/shop", "/app", "/", "", "D:\\src\\shop"];
  const own = [
    "/srv/c++ (old)/shop",
    "**/srv/c++ (old)/shop/a**",
    "cd /app.",
    "file:///app/a",
    "d:/src/shop/a",
    "D:\\\\src\\\\shop",
  ];
  for (const text of own) {
    assert.equal(await whatIsIn(text, { paths }), ["this machine's own home or checkout path"], text);
  }
  for (const text of ["src/app/a", "./app", "@/app/a", "/apple", "/app.js", "/srv/c++ (old)/shop-2", "a / b"]) {
    assert.equal(await whatIsIn(text, { paths }), [], text);
  }
});

test("anyone's profile path is refused in each spelling", async () => {
  const windows = ["C:", "Users", "dev", "notes.txt"];
  for (
    const text of [
      windows.join("\\"),
      JSON.stringify(windows.join("\\")),
      windows.join("\\").toLowerCase(),
      windows.join("/"),
      absolute("mnt", "c", "Users", "dev"),
      absolute("c", "Users", "Émile"),
      ["", "", "wsl$", "Ubuntu", "home", "dev"].join("\\"),
      `**${absolute("home", "dev")}**`,
      absolute("var", "home", "dev"),
    ]
  ) assert.equal((await screenText(`see ${text}`, NOWHERE)).map(({ code }) => code), ["nonportable_field"], text);
});

test("every field is screened, and each finding is named", async () => {
  const record = recordSaying(`in ${absolute("home", "dev", "a")}`);
  record.decisions = [{ title: "Keep it", text: `Why: speed\nredis://:${password()}@cache.example.com\n` }];
  assert.equal((await screenFields(record, NOWHERE)).map(({ code, message }) => [code, message]).sort(), [
    ["nonportable_field", "/handover/body holds a path in a home directory"],
    ["secret", "/decisions/0/text, line 2, holds a URL with a password"],
  ]);
});

test("credentials of letters alone are refused, and names and placeholders in their place are not", async () => {
  const letters = (length) => alnum(length * 4).replace(/[^a-z]/g, "").slice(0, length);
  const key = () => alnum(64).replace(/\d/g, "").slice(0, 32);
  for (let round = 0; round < 50; round++) {
    const refused = [
      `password: ${letters(16)}`,
      `Password = "${letters(24)}".`,
      `sk-${key()}`,
      `use sk-proj-${key()}`,
      `Bearer ${key()}`,
    ];
    for (const text of refused) assert.is((await whatIsIn(text)).length, 1, text);
  }
  const harmless = [
    "password: authentication failed",
    "password: hashedPasswordFromRequest",
    "Bearer serviceAccountAccessToken",
    "Bearer YOUR_ACCESS_TOKEN_HERE",
    "PAYMENT_SECRET_KEY=sk_test_xxxxx",
    "password: xxxxxxxxxxxxxxxx",
  ];
  for (const text of harmless) assert.equal(await whatIsIn(text), [], text);
});

test("a changed path that could not be published is left out", async () => {
  const kept = ["a\nb.md", "src/pages/home/index.tsx", "src/authorization.ts"];
  const paths = [kept[0], `keys/glpat-${alnum(20)}`, kept[1], "~$report.docx", `x\nnpm_${alnum(36)}`, kept[2]];
  assert.equal(await screenPaths(paths, SURROUNDINGS), kept);
  assert.equal(await screenPaths([], SURROUNDINGS), []);
});

const FRAGMENTS = [
  ..." \n\0\"'=:@/-",
  "\r\n",
  "://",
  "Basic ",
  "password",
  "token",
  "curl -u ",
  "a1B2c3D4e5F6",
  "eyJ",
  "sk-",
];

test("paths screened together get the verdicts that they get alone", () =>
  holds(fc.asyncProperty(fc.array(textOf(FRAGMENTS, 8)), async (paths) => {
    const alone = await Promise.all(paths.map((path) => screenPaths([path], NOWHERE)));
    assert.equal(await screenPaths(paths, NOWHERE), alone.flat());
  })));

test("no text around a credential hides it or gets it repeated", () => {
  const known = fc.constantFrom(...credentials().filter(({ value }) => value));
  return holds(fc.asyncProperty(textOf(FRAGMENTS), known, textOf(FRAGMENTS), async (before, { value }, after) => {
    const findings = await screenText(`${before} ${value} ${after}`, NOWHERE);
    assert.ok(findings.some(({ code, line }) => code === "secret" && line === before.split("\n").length));
    assert.not.match(JSON.stringify(findings), value.slice(12, 24));
  }));
});

test.run();
