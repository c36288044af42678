// Whose word counts: for a checkout, and for a verifier that has no key of its own.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { auditRecords } from "../../src/core/record/audit.ts";
import { listedTrust, trustOf } from "../../src/core/trust.ts";
import { byId, stored, trustList } from "../support/standpoint.ts";

// The key, how the list differs from the usual one, what this device makes of the key, and what everyone else does.
const KEYS = {
  "a listed key": ["colleague", {}, "trusted", "trusted"],
  "an unlisted key": ["stranger", {}, "untrusted", "untrusted"],
  "an unlisted key that is marked as mine": ["mine", { allowed: new Set() }, "untrusted", "untrusted"],
  "an unlisted key that is paired": ["stranger", { paired: new Set(["stranger"]) }, "trusted", "untrusted"],
  "a retired key that is paired": ["retired", { paired: new Set(["retired"]) }, "untrusted", "untrusted"],
  "an unlisted key when every key is trusted": ["stranger", { everyKey: true }, "trusted", "trusted"],
  "any key when there is no list": ["stranger", { declared: false }, "undeclared", "undeclared"],
  "this device's unlisted key": ["own", { allowed: new Set() }, "this_device", "untrusted"],
  "a retired key that is listed": ["retired", {}, "untrusted", "untrusted"],
  "a retired key when every key is trusted": ["retired", { everyKey: true }, "untrusted", "untrusted"],
  "a retired key when there is no list": ["retired", { declared: false }, "untrusted", "untrusted"],
  "this device's retired key": ["retired", { ownKey: "retired" }, "untrusted", "untrusted"],
};

for (const [name, [key, changes, ...expected]] of Object.entries(KEYS)) {
  test(name, () => assert.equal([trustOf, listedTrust].map((judge) => judge(trustList(changes), key)), expected));
}

const a = stored("a");
const after = (id, key) => stored(id, { after: a, key });

// The store, the settings that differ from none, and the codes that an audit finds.
const AUDITS = {
  "one trusted line": [[a, after("b")], {}, []],
  "a trusted fork": [[a, after("b"), after("c")], {}, ["diverged"]],
  "a stranger's fork, which is no divergence": [[a, after("b"), after("c", "stranger")], {}, ["untrusted_signer"]],
  "a retired key's pinned record": [[a, after("b", "retired")], { retired: [["retired", ["b"]]] }, []],
  "a retired key's later record": [[a, after("b", "retired")], { retired: [["retired", ["a"]]] }, ["untrusted_signer"]],
  "a missing parent": [[after("b")], {}, ["dangling_parent"]],
  "a withdrawn parent": [[after("b")], { withdrawn: [["a", undefined]] }, []],
  "a withdrawn record that is still there": [[a], { withdrawn: [["a", undefined]] }, ["withdrawn_present"]],
  "a parent on another line": [[a, stored("b", { after: a, line: "z" })], {}, ["broken_lineage"]],
};

for (const [name, [records, { retired, withdrawn }, codes]] of Object.entries(AUDITS)) {
  test(`an audit of ${name}`, () => {
    const settings = { retired: new Map(retired), withdrawn: new Map(withdrawn) };
    const { diagnostics } = auditRecords(byId(records), settings, trustList());
    assert.equal(diagnostics.map(({ code }) => code), codes.map((code) => `continuity.${code}`));
  });
}

test.run();
