// What a runner is told. It obeys commands in a step's output, `##[` anywhere in a plain line among them, so text from
// outside appears only as the message of a command of ours, and in the summary only inside a code block.
import type { Failure } from "../../core/failure.ts";
import { oneLine } from "../../core/text.ts";
import type { Verified } from "../../operations/continuity/verify.ts";
import { errorsFirst, finding, tally } from "../../operations/continuity/wording.ts";

export interface Report {
  log: string[];
  summary: string[];
  outputs: string[];
}

/** GitHub shows 50 annotations of a job, and takes 1 MiB of summary from a step. */
const ANNOTATED = 50;
const SUMMARISED = 200;

const annotation = (severity: string, message: string): string =>
  `::${severity} title=majordomus::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;

/** An indented block, unlike a fenced one, has no end that its text could spell. */
const codeBlock = (rows: string[]): string[] => ["", ...rows.map((row) => `    ${oneLine(row)}`), ""];

export function verdictReport({ ok, reference, tip, records, refused, untrusted, diagnostics }: Verified): Report {
  const found = errorsFirst(diagnostics);
  const figures = tally({ records, refused, untrusted });
  const rest = (shown: number): string[] =>
    found.length > shown
      ? [`${found.length - shown} more findings are listed by: majordomus continuity verify --remote origin --json`]
      : [];
  return {
    log: [
      ...found.slice(0, ANNOTATED).map((one) => annotation(one.severity, finding(one))),
      ...rest(ANNOTATED),
      `${ok ? "OK" : "FAILED"}: ${figures}.`,
    ],
    summary: [
      `### Continuity records ${ok ? "verified" : "failed verification"}`,
      "",
      `${figures}.`,
      ...codeBlock([
        `${reference} ${tip ? `at ${tip}` : "is absent"}`,
        ...found.slice(0, SUMMARISED).map((one) => `${one.severity} ${finding(one)}`),
        ...rest(SUMMARISED),
      ]),
    ],
    outputs: Object.entries({ records, refused, untrusted }).map(([name, value]) => `${name}=${value}`),
  };
}

/** Remedies name flags, and each of these is an input of the same name here. */
const inInputs = (message: string): string =>
  message.replace("pass --allow-empty", "set allow-empty: true").replace("Check --ref", "Check the input ref");

export function failureReport({ message }: Failure): Report {
  const rows = inInputs(message).split("\n").map(oneLine);
  return {
    log: [annotation("error", rows.join("\n"))],
    summary: ["### Continuity records could not be verified", ...codeBlock(rows)],
    outputs: [],
  };
}
