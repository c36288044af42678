import { lintSource } from "@secretlint/core";
import { creator } from "@secretlint/secretlint-rule-preset-recommend";
import process from "node:process";
import { findUnportable } from "../../src/core/record/portability.ts";
import { screenFields } from "../../src/host/screening.ts";
import { credentials } from "../../test/support/corpus/credentials.ts";
import { harderCredentials } from "../../test/support/corpus/harder.ts";
import { laterCredentials } from "../../test/support/corpus/later.ts";
import { ordinary, SURROUNDINGS } from "../../test/support/corpus/ordinary.ts";
import { recordSaying } from "../../test/support/corpus/record.ts";
import { fastest, reportScaling } from "./secrets-scaling.js";

async function secretlintRefuses(content) {
  const { messages } = await lintSource({
    source: { content, filePath: "handover.md", ext: ".md", contentType: "text" },
    options: { noPhysicFilePath: true, config: { rules: [{ id: creator.meta.id, rule: creator }] } },
  });
  return messages.length > 0;
}

const SCREENS = {
  "publish": async (text) => (await screenFields(recordSaying(text), SURROUNDINGS))[0],
  "admission alone": (text) => findUnportable(recordSaying(text)),
  "secretlint alone": secretlintRefuses,
};

/** Prints one batch's table, and gives the number of verdicts that publishing got wrong. */
async function reportBatch(name, secrets, sentences) {
  const kinds = (cases) => new Set(cases.map(({ kind }) => kind));
  console.log(
    `\n${name}: ${secrets.length} texts of ${kinds(secrets).size} credential kinds, ${sentences.length} ordinary`,
  );
  const wrong = {};
  for (const [screen, refuses] of Object.entries(SCREENS)) {
    const [missed, refused] = [[], []];
    for (const secret of secrets) if (!await refuses(secret.text)) missed.push(secret);
    for (const text of sentences) if (await refuses(text)) refused.push(text);
    console.log(
      `  ${screen.padEnd(17)} ${missed.length} missed in ${
        kinds(missed).size
      } kinds, ${refused.length} falsely refused`,
    );
    wrong[screen] = [...missed.map(({ text }) => `missed: ${text}`), ...refused.map((text) => `refused: ${text}`)];
  }
  if (process.argv.includes("--list")) wrong.publish.forEach((line) => console.log(`    ${JSON.stringify(line)}`));
  return wrong.publish.length;
}

async function reportCost() {
  const prose = "The importer now streams rows (see src/import/rows.ts); the token cache is next: it holds 2 bugs.\n";
  const record = JSON.parse(JSON.stringify(recordSaying(prose.repeat(21))));
  const admission = await fastest(() => {
    for (let run = 0; run < 1000; run++) findUnportable(record);
  }, 30);
  const publish = await fastest(() => screenFields(record, SURROUNDINGS), 30);
  console.log(`A clean record of ${JSON.stringify(record).length} bytes, warm:`);
  console.log(`  admission ${admission.toFixed(1)} µs, publish ${publish.toFixed(2)} ms`);
}

// Timings come first, since secretlint's engine leaves its profiler busy.
await reportCost();
const superlinear = await reportScaling();
const wrong = await reportBatch("First", credentials(), ordinary());
await reportBatch("Harder", harderCredentials(), ordinary("harder.txt"));
await reportBatch("Later", laterCredentials(), ordinary("later.txt"));
process.exitCode = wrong + superlinear > 0 ? 1 : 0;
