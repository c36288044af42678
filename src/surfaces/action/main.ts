// What action.yml runs.
import process from "node:process";
import { asFailure, EXIT } from "../../core/failure.ts";
import { appendText } from "../../host/files.ts";
import { checkRemote } from "./check.ts";
import { readInputs } from "./inputs.ts";
import { failureReport, type Report, verdictReport } from "./report.ts";

function hand({ log, summary, outputs }: Report, status: number): void {
  const text = (rows: string[]): string => rows.map((row) => `${row}\n`).join("");
  const { GITHUB_STEP_SUMMARY, GITHUB_OUTPUT } = process.env;
  process.stdout.write(text(log));
  if (GITHUB_STEP_SUMMARY) appendText(GITHUB_STEP_SUMMARY, text(summary));
  if (GITHUB_OUTPUT) appendText(GITHUB_OUTPUT, text(outputs));
  process.exitCode = status;
}

try {
  const verified = await checkRemote(readInputs(process.env));
  hand(verdictReport(verified), verified.ok ? EXIT.done : EXIT.declined);
} catch (error) {
  const failure = asFailure(error);
  hand(failureReport(failure), EXIT[failure.kind]);
  if (process.env.MAJORDOMUS_DEBUG) console.error(error);
}
