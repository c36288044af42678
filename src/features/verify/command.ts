// The command that CI runs.
import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { diagnosticRows, tally } from "../../core/record/wording.ts";
import { lines, short } from "../../core/text.ts";
import { inRepository } from "../../workspace/open.ts";
import { amount, defineOperation, described, flag, option } from "../operation.ts";
import { BackendName, Verified, verifyStore } from "./verify.ts";

const Identity = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/, "must be 32 lower-case hex digits"));
const LISTED = 50;

export const continuityVerifyCommand = defineOperation({
  command: "continuity verify",
  summary: "Admit every file of a store from its bytes, and check lineage and signers",
  details: "It needs no cache, key or working tree. The exit status is 10 for a refused file, a broken lineage or a "
    + "signer that the trust list lacks, and 12 when the ref is absent.",
  example: "majordomus continuity verify --remote origin",
  kind: "query",
  commandLineOnly: ["remote"],
  input: v.strictObject({
    ref: option("REF", "The ref to verify: local, or with --remote the remote's"),
    remote: option("NAME", "Fetch from this remote, and verify what it holds"),
    repository: v.optional(described(Identity, "The identity that records must have", "ID")),
    trust_from: option("REV", "Read the trust list and the shared settings from this commit"),
    ignore_trust: flag("Accept any signer"),
    allow_empty: flag("Pass when the ref is absent"),
    strict: flag("Fail on warnings too"),
    backend: v.optional(described(BackendName, "What checks signatures. By default wasm", "NAME")),
    jobs: amount("The most threads to use"),
  }),
  output: Verified,
  run: inRepository(verifyStore),
  exit: ({ ok }) => ok ? EXIT.done : EXIT.declined,
  text({ ok, reference, tip, backend, records, saves, refused, untrusted, diagnostics }, paint) {
    const figures = tally({ records, saves, refused, untrusted });
    const where = `${reference} ${tip ? `at ${short(tip)}` : "is absent"}`;
    return lines(
      diagnosticRows(diagnostics, paint, LISTED),
      `${ok ? paint("green", "OK") : paint("red", "FAILED")}: ${figures} (${where}, ${backend}).`,
    );
  },
});
