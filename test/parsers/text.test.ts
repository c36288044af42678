import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { byteLength, clip, clipBytes, oneLine, plainLines, printable, quoted, shellWord } from "../../src/core/text.ts";
import { fc, holds, textOf } from "../support/property.ts";

const text = textOf([..."a \t\n\r\0\x1b\x7f\x85\x9b\u2028\u202e\u2066\ufeffé😀'\"\\$`;*~!#-", "\r\n", "$(echo x)"]);
const DRIVES_TERMINAL = /[^\P{Cc}\n\t]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/u;

test("printable text holds no control, and printable JSON keeps its value", () =>
  holds(fc.property(text, (value) => {
    assert.not.match(printable(value), DRIVES_TERMINAL);
    assert.is(printable(printable(value)), printable(value));
    assert.is(JSON.parse(printable(JSON.stringify(value))), value);
  })));

test("one line is one line, and every line of a quotation is marked", () =>
  holds(fc.property(text, (value) => {
    assert.not.match(oneLine(value), /[\n\t]|^ | $/);
    assert.not.match(oneLine(value), DRIVES_TERMINAL);
    assert.not.match(quoted(printable(value)), /^(?!>)/m);
  })));

test("each way of saving lines reads the same", () =>
  holds(fc.property(text, fc.constantFrom("\n", "\r\n", "\r"), (value, end) => {
    const clean = `a${value.replaceAll("\r", "")}`;
    assert.is(plainLines(`\ufeff${clean.replaceAll("\n", end)}`), clean);
  })));

test("clipping keeps a whole-character prefix within the bound", () =>
  holds(fc.property(text, fc.integer({ min: 1, max: 60 }), (value, most) => {
    const [short, bytes] = [clip(value, most), clipBytes(value, most)];
    assert.ok(short.length <= most && short.isWellFormed());
    assert.ok(value.length <= most ? short === value : short.endsWith("…") && value.startsWith(short.slice(0, -1)));
    assert.ok(value.startsWith(bytes) && bytes.isWellFormed() && Buffer.byteLength(bytes) <= most);
    const [following] = value.slice(bytes.length);
    assert.ok(following === undefined || byteLength(bytes + following) > most);
  })));

test("a real shell reads each word back as one argument", () =>
  holds(
    fc.property(fc.array(text, { minLength: 20, maxLength: 20 }), (values) => {
      const printed = execFileSync("sh", ["-c", `printf '%s\\n' ${values.map(shellWord).join(" ")}`], {
        encoding: "utf8",
      });
      assert.equal(printed.split("\n").slice(0, -1), values.map((value) => printable(value.replaceAll("\n", " "))));
    }),
    10,
  ));

test.run();
