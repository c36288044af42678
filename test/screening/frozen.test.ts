import { test } from "uvu";
import * as assert from "uvu/assert";
import { findUnportable, holdsSecretShape, isPortablePath } from "../../src/core/record/portability.ts";
import { absolute } from "../support/corpus/drawing.ts";
import { recordSaying } from "../support/corpus/record.ts";
import { fc, holds, textOf } from "../support/property.ts";

const DASHES = "-".repeat(5);
const mixed = (run) => /\d/.test(run) && /[a-z]/i.test(run);

/** The shapes as the format states them, each tried at every position, with no thought for speed. */
const PLAIN_SHAPES = [
  [/^sk-ant-[A-Za-z0-9_-]{16,}/],
  [/^sk-([A-Za-z0-9_-]{20,})/, mixed],
  [/^(gh[pousr]_|github_pat_)[A-Za-z0-9_]{20,}/],
  [/^AKIA[0-9A-Z]{16}/],
  [/^AIza[A-Za-z0-9_-]{35}/],
  [/^xox[abprs]-[A-Za-z0-9-]{10,}/],
  [/^[rs]k_(live|test)_[A-Za-z0-9]{16,}/],
  [/^-{5}BEGIN ([A-Z0-9]+ )*PRIVATE KEY/],
  [/^[Bb]earer ([A-Za-z0-9._~+/=-]{20,})/, mixed],
  [/^(?:(?:api|secret)[-_]?key|access[-_]?token|password)["']? *[:=] *["']?([A-Za-z0-9_~+/-]{16,})/i, mixed],
];

function plainVerdict(text) {
  const places = Array.from({ length: text.length }, (_, at) => [text.slice(0, at), text.slice(at)]);
  const isSecret = ([before, rest]) =>
    !/[A-Za-z0-9]$/.test(before) && PLAIN_SHAPES.some(([form, counts]) => {
      const match = form.exec(rest);
      return match && (!counts || counts(match[1]));
    });
  const isHome = ([before, rest]) =>
    ["home", "Users", "root"].some((name) => rest.startsWith(absolute(name, "")))
    && (before === "" || before.endsWith("file://") || " \t\n\v\f\r\"'`=:([<,;".includes(before.at(-1)));
  return places.some(isSecret) ? "secret" : places.some(isHome) ? "nonportable_field" : undefined;
}

const OPENINGS = [
  ..."sk- sk-ant- ghp_ gho_ ghu_ ghs_ ghr_ ghx_ github_pat_ AKIA akia AIza xoxa- xoxb- xoxp- xoxr- xoxs- xoxz-".split(
    " ",
  ),
  ..."sk_live_ rk_test_ pk_live_ api_key= API-KEY: accessToken=\" secret_key':' PassWord= token= key:".split(" "),
  ...["Bearer ", "bearer ", "BEARER ", "password  =  ", "password\t=", "apikey\" : \"", "api key="],
  ...["", "RSA ", "X25519 SEALED "].map((kind) => `${DASHES}BEGIN ${kind}PRIVATE KEY`),
  `${DASHES}BEGIN PUBLIC KEY`,
  ...["home", "Users", "root", "users", "homes"].map((name) => absolute(name, "")),
];
const BETWEEN = [..." \n\t\u00a0\"'`=:([<,;-_./~+xé7", "file://", ""];
const nearShape = fc.tuple(
  textOf(BETWEEN, 2),
  fc.constantFrom(...OPENINGS),
  fc.constantFrom("a", "A", "7", "A7", "a-", "a_1", "a.1", "a/1+", "sk-"),
  fc.constantFrom(0, 9, 10, 15, 16, 19, 20, 34, 35),
).map(([before, opening, unit, length]) => before + opening + unit.repeat(length).slice(0, length));
const nearShapes = fc.array(nearShape, { maxLength: 3 }).map((parts) => parts.join(""));

test("the quick check agrees with the plain reading of the shapes, in any field", () => {
  const seen = new Set();
  const place = [
    (text) => recordSaying(text),
    (text) => ({ ...recordSaying("ok"), device: { node: "", label: text } }),
    (text) => ({ ...recordSaying("ok"), decisions: [{ title: "api_key", text }] }),
  ];
  holds(
    fc.property(nearShapes, fc.constantFrom(...place), (text, recordWith) => {
      const verdict = plainVerdict(text);
      seen.add(verdict);
      assert.is(findUnportable(recordWith(text))?.code, verdict);
      assert.is(holdsSecretShape(text), verdict === "secret");
    }),
    4000,
  );
  assert.is(seen.size, 3);
});

test("a run with no digit does not hide the keyword at its end", () => {
  const value = "a1".repeat(10);
  assert.ok(holdsSecretShape(`Bearer ${"a".repeat(20)}-Bearer ${value}`));
  assert.ok(holdsSecretShape(`password=${"a".repeat(20)}-password=${value}`));
});

test("a refusal names the field and line, puts a secret ahead of a path, and repeats neither", () => {
  const record = recordSaying(`one\ntwo\nuse ghp_${"a1".repeat(18)}\n`);
  record.device.label = absolute("home", "dev", "x");
  assert.equal(findUnportable(record), { code: "secret", message: "/handover/body, line 3, holds a GitHub token" });
  record.handover.body = "fine";
  assert.equal(findUnportable(record), {
    code: "nonportable_field",
    message: "/device/label holds a path in a home directory",
  });
});

test("listed paths stay inside the repository", () => {
  for (const path of ["", "/etc/x", "~$report.docx", "a\\b", "c:x", "..", "../a", "a/../b", "a/.."]) {
    assert.not(isPortablePath(path), path);
    const record = { ...recordSaying("ok"), task: { id: "t", title: "t", scope: ["src", path] } };
    assert.match(findUnportable(record).message, "/task/scope/1 ");
    record.source.changed = [path];
    assert.match(findUnportable(record).message, "/source/changed/0 ");
  }
  for (const path of ["a..b", "..a/b..", "src/pages/home/a.ts", "a~", "naïve name\n.md"]) {
    assert.ok(isPortablePath(path), path);
  }
  assert.not(isPortablePath(`keys/AKIA${"A1".repeat(8)}.csv`));
});

test.run();
