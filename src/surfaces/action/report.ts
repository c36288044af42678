// The action's log, summary and outputs. A runner obeys commands in a step's output, even `##[` in the middle of a
// line. So a record's text is logged only as the message of our own annotation, and summarised only inside a code
// block.
import type { Failure } from "../../core/failure.ts";
import { describeDiagnostic, errorsFirst, tally } from "../../core/record/wording.ts";
import { oneLine } from "../../core/text.ts";
import type { Verified } from "../../features/verify/verify.ts";

export interface Report {
  log: string[];
  summary: string[];
  outputs: string[];
}

/** GitHub shows ten annotations of each severity for a step, and takes 1 MiB of summary from it. */
const ANNOTATED = 10;
const SUMMARISED = 200;

const annotation = (severity: string, message: string): string =>
  `::${severity} title=majordomus::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;

/** The block is indented and not fenced, so that no text inside it can close it. */
const codeBlock = (rows: string[]): string[] => ["", ...rows.map((row) => `    ${oneLine(row)}`), ""];

export function verdictReport(
  { ok, reference, tip, records, saves, refused, untrusted, diagnostics }: Verified,
): Report {
  const found = errorsFirst(diagnostics);
  const annotated = [...new Set(found.map(({ severity }) => severity))]
    .flatMap((severity) => found.filter((one) => one.severity === severity).slice(0, ANNOTATED));
  const figures = tally({ records, saves, refused, untrusted });
  const rest = (shown: number): string[] =>
    found.length > shown
      ? [`${found.length - shown} more findings are listed by: majordomus continuity verify --remote origin --json`]
      : [];
  return {
    log: [
      ...annotated.map((one) => annotation(one.severity, describeDiagnostic(one))),
      ...rest(annotated.length),
      `${ok ? "OK" : "FAILED"}: ${figures}.`,
    ],
    summary: [
      `### Continuity records ${ok ? "verified" : "failed verification"}`,
      "",
      `${figures}.`,
      ...codeBlock([
        `${reference} ${tip ? `at ${tip}` : "is absent"}`,
        ...found.slice(0, SUMMARISED).map((one) => `${one.severity} ${describeDiagnostic(one)}`),
        ...rest(SUMMARISED),
      ]),
    ],
    outputs: Object.entries({ records, refused, untrusted }).map(([name, value]) => `${name}=${value}`),
  };
}

export function failureReport({ message }: Failure): Report {
  const rows = message.split("\n").map(oneLine);
  return {
    log: [annotation("error", rows.join("\n"))],
    summary: ["### Continuity records could not be verified", ...codeBlock(rows)],
    outputs: [],
  };
}
