// The pure decisions about carried code.
import { randomBytes } from "node:crypto";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { codeContinuedBy, codeFor, endedCode, isSetAside, waitingCode } from "../../src/core/carry/lifetime.ts";
import { isForbidden } from "../../src/core/carry/limits.ts";
import { decideFiles } from "../../src/core/carry/take-files.ts";
import { readCodeMark, withCodeMark, withoutCodeMark } from "../../src/core/codec/body.ts";
import { MARK_BYTES } from "../../src/core/codec/content.ts";
import { Graph } from "../../src/core/lineage/graph.ts";
import { SETTINGS_SHAPES, SOURCE_SHAPES } from "../../src/core/screening/source.ts";
import { screenEach } from "../../src/host/screening.ts";
import { fc, holds } from "../support/property.ts";
import { trustList } from "../support/standpoint.ts";

test("a mark reads back, leaves the words as they were, and counts only in the record it was written for", () => {
  const place = { device: { node: "a".repeat(32), label: "" }, parent: "b".repeat(32) };
  const mark = {
    code: { digest: "c".repeat(64), files: 999_999_999, commits: 0 },
    continuesCode: Array(8).fill("d".repeat(32)),
  };
  const words = "# Next Action\nGo on.\n# Carried code\nMy own section.\n";
  const body = withCodeMark(words, mark, place);
  assert.ok(body.length - words.length <= MARK_BYTES);
  assert.equal([readCodeMark({ ...place, handover: { body } }), withoutCodeMark(body)], [mark, words]);
  assert.equal(readCodeMark({ ...place, parent: "e".repeat(32), handover: { body } }), {});
  assert.is(withCodeMark(body, {}, place), words);
});

test("no spelling of a path reaches outside, .git or .ai/local", () => {
  const joiner = "\xe2\x80\x8c";
  const bad = [
    "../x",
    "/x",
    "a//b",
    "a/./b",
    "a/.GIT/x",
    ".git. /x",
    "GIT~1/x",
    `.g${joiner}it/x`,
    "a\\..\\x",
    ".git::$I/x",
  ];
  assert.equal([...bad, ".ai", ".ai/local", ".AI/LOCAL./state/x"].filter((path) => !isForbidden(path)), []);
  assert.equal([".gitignore", ".github/x", ".ai/repo/x", "a/.ai/local/x", "..x", "a\\b"].filter(isForbidden), []);
});

test("whatever a take removes or overwrites is kept in a commit", () => {
  const entry = fc.constantFrom("", "100644 a", "100644 b", "100644 c", "100755 a", "120000 a");
  const facts = fc.record({
    head: entry,
    index: entry,
    disk: fc.record({ exact: entry }),
    theirs: fc.record({ head: entry, index: entry, work: entry }),
    held: fc.array(fc.record({ index: entry, work: entry }), { maxLength: 1 }),
    isLeftOut: fc.boolean(),
  });
  const isSafe = (one) => {
    const { steps } = decideFiles({ paths: [{ ...one, path: "p" }], changed: ["p"], trustsModes: true });
    if (!steps) return;
    const kept = ["", one.head, ...[one.theirs, ...steps.replacesHeld ? one.held : []].flatMap(Object.values)];
    if (steps.index.length > 0) assert.ok(kept.includes(one.index));
    if (steps.write.length + steps.remove.length > 0) assert.ok(kept.includes(one.disk.exact));
    const after = steps.write[0]?.entry ?? (steps.remove.length > 0 ? "" : one.disk.exact);
    if (one.theirs.work !== one.head) assert.is(after, one.theirs.work);
  };
  holds(fc.property(facts, isSafe), 5000);
});

const trust = (more) =>
  trustList({ declared: false, allowed: new Set(), retired: new Set(), mine: new Set(), ownKey: undefined, ...more });
const code = { digest: "", files: 1, commits: 0 };

/** Records 0, 1, ... of one line, each continuing the one before. */
const line = (...records) =>
  new Graph(
    new Map(
      records.map((
        record,
        at,
      ) => [`${at}`, {
        id: `${at}`,
        line: "0",
        parent: at ? `${at - 1}` : undefined,
        key: "A",
        dirty: true,
        ...record,
      }]),
    ),
  );

test("code ends when it is carried again, taken or done, and not on a stranger's word", () => {
  const ended = (graph, list = trust(), delivered = undefined) =>
    [...endedCode(graph, list, delivered)].sort().join("");
  assert.is(ended(line({ code }, {}, { key: "B", code })), "");
  const [taken, done] = [{ continuesCode: ["0"] }, { completed: true }].map((last) =>
    line({ code }, { key: "B", ...last })
  );
  for (const graph of [taken, done]) {
    assert.is(ended(graph), "0");
    assert.is(ended(graph, trust({ declared: true, allowed: new Set(["A"]) })), "");
    assert.is(ended(graph, trust({ paired: new Set(["A"]) })), "");
    assert.is(ended(graph, trust(), { record: (id) => id === "0", code: () => true }), "");
  }
  const thrice = line({ code }, { code, continuesCode: ["0"] }, { code, continuesCode: ["1"] });
  assert.is(ended(thrice, trust(), { record: () => true, code: (id) => id === "0" }), "");
  assert.is(ended(thrice, trust(), { record: () => true, code: (id) => id !== "1" }), "01");
  assert.equal([...codeContinuedBy(thrice, thrice.records.get("2"))], ["1", "0"]);
});

test("later words go with the code before them, unless its signer has committed since", () => {
  const meant = (graph) => codeFor(graph, waitingCode(graph, trust()), graph.records.get("1"))?.id;
  assert.is(meant(line({ code, head: "x" }, { key: "B", dirty: false, head: "y" })), "0");
  assert.is(meant(line({ code, head: "x" }, { dirty: false, head: "y" })), undefined);
});

test("held code is set aside by a stash or a reset, and not by work that goes on without it", () => {
  const cases = [
    [{ missing: [], isClean: true }, false],
    [{ isClean: true }, true],
    [{ isClean: true, hasNewCommit: true }, false],
    [{}, false],
    [{ stashed: new Set(["a"]), hasNewCommit: true }, true],
    [{ stashed: new Set(["b"]) }, false],
  ];
  const remains = (facts) => ({ missing: ["a"], stashed: new Set(), isClean: false, hasNewCommit: false, ...facts });
  for (const [at, [facts, expected]] of cases.entries()) assert.is(isSetAside({}, remains(facts)), expected, `${at}`);
  for (const facts of [{ isWhollyGone: true, hasNewCommit: true }, { isReset: true }]) {
    assert.equal(["carried", "taken"].map((how) => !!isSetAside({ how }, remains(facts))), [true, false]);
  }
  assert.ok(isSetAside({ set_aside: true }, remains({})));
  assert.not(isSetAside({ set_aside: true }, remains({ missing: [] })));
});

test("source is screened for keys, and not for the words that code uses about them", async () => {
  const hits = async (texts, shapes) =>
    (await screenEach(texts, { variables: {}, paths: [] }, shapes)).map(({ length }) => length);
  const key = `9${randomBytes(16).toString("hex")}1f`;
  const ordinary = [
    "const password = hashPassword2(input);",
    "login({ user: \"ann\", password: \"hunter22\" })",
    "apiKey: configuration_v2_api_key",
    "<div class=\"sk-fading-circle-2-spinner\">",
    "url = \"postgres://app:s3cret@localhost/app\"",
    "COPY . /home/node/app",
  ];
  assert.equal(await hits(ordinary, SOURCE_SHAPES), ordinary.map(() => 0));
  const leaks = [`API_KEY = "${key}"`, `client_secret: ${key}`, ["-----BEGIN RSA", "PRIVATE KEY-----"].join(" ")];
  assert.equal(await hits(leaks, SOURCE_SHAPES), [1, 1, 1]);
  assert.equal(await hits([["DB_PASSWORD", "hunter22"].join("=")], SETTINGS_SHAPES), [1]);
});

test.run();
