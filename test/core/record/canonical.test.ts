// The rules of RFC 8785, each with JSON as someone might spell it and the one form that is signed.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { canonicalJson } from "../../../src/core/record/format.ts";

const RULES = {
  "white space goes, and lists keep their order": [`{ "z" : [ 3 , 1 , [ ] , { } ] }`, `{"z":[3,1,[],{}]}`],
  "members are sorted at every depth": [
    `{"to":[{"y":null,"x":true}],"from":{"b":false,"a":0}}`,
    `{"from":{"a":0,"b":false},"to":[{"x":true,"y":null}]}`,
  ],
  "names that look like numbers sort as text": [`{"9":0,"80":0,"700":0,"":0}`, `{"":0,"700":0,"80":0,"9":0}`],
  "no locale has a say": [`{"ä":0,"b":0,"a_":0,"a":0,"Z":0}`, `{"Z":0,"a":0,"a_":0,"b":0,"ä":0}`],
  "the order is that of UTF-16 units, not of code points": [
    `{"\uff21":0,"\u{1d400}":0}`,
    `{"\u{1d400}":0,"\uff21":0}`,
  ],
  "names sort by their characters, not by their escapes": [`{"A":0,"\\t":0}`, `{"\\t":0,"A":0}`],
  "controls take their short escape, or else lowercase hex": [
    String.raw`"\u0008\u0009\u000A\u000C\u000D\u001B\u0022\u005C"`,
    String.raw`"\b\t\n\f\r\u001b\"\\"`,
  ],
  "nothing else is escaped": [String.raw`"\/\u007f\u00df\u2028\ud834\udd1e"`, `"/\x7fß\u2028\u{1d11e}"`],
  "text is not normalised": [`["o\u0308","\u00f6"]`, `["o\u0308","\u00f6"]`],
  "numbers take their shortest form": [
    `[-0,12.0,1.25e2,1e20,1e21,0.0000010,0.00000010]`,
    `[0,12,125,100000000000000000000,1e+21,0.000001,1e-7]`,
  ],
};

for (const [rule, [spelled, canonical]] of Object.entries(RULES)) {
  test(rule, () => assert.is(canonicalJson(JSON.parse(spelled)), canonical));
}

test("a member with no value is left out", () => assert.is(canonicalJson({ a: undefined, b: "" }), `{"b":""}`));

test.run();
