// What would go wrong with a saved handover later, said while its author is still there.
import type { Body } from "../../core/local/body.ts";
import { BOUNDS } from "../../core/record/format.ts";
import { byteLength, clipBytes } from "../../core/text.ts";
import type { Environment } from "../../host/environment.ts";
import { homeDirectory } from "../../host/home.ts";

interface Caution {
  /** Of the stored body. */
  line: number;
  says: string;
}

function tooLong(text: string): Caution[] {
  const size = byteLength(text);
  if (size <= BOUNDS.body) return [];
  const says = `passes the ${BOUNDS.body} bytes that can be published (it has ${size}). Write a shorter handover.`;
  return [{ line: clipBytes(text, BOUNDS.body).split("\n").length, says }];
}

function undecoded(text: string): Caution[] {
  const line = text.split("\n").findIndex((row) => row.includes("\ufffd")) + 1;
  return line ? [{ line, says: "had bytes that are not UTF-8, now shown as \ufffd. Save the text as UTF-8." }] : [];
}

/** A bare hex word may be any digest, so only one that is called a commit, or has a commit's length, counts. */
const CITED =
  /\b(?:commits?|committed (?:as|in)|sha|rev|revision|head|at|in)[\s:`*]{1,4}([0-9a-f]{7,12})(?![\w-])|(?<![\w/=-])([0-9a-f]{40})(?![\w-])/gi;

async function unknownCommits(text: string, env: Environment): Promise<Caution[]> {
  const cited = text.split("\n")
    .flatMap((row, at) => [...row.matchAll(CITED)].map((match) => ({ line: at + 1, id: match[1] ?? match[2] })))
    .filter(({ id }) => /\d/.test(id) && /[a-f]/.test(id));
  if (cited.length === 0) return [];
  const { git } = await env.repository();
  const input = cited.map(({ id }) => `${id}\n`).join("");
  const answers = (await git.optional(["cat-file", "--batch-check"], { input }))?.split("\n");
  return cited.filter((_, at) => answers?.[at].endsWith(" missing")).map(({ line, id }) => (
    { line, says: `cites commit ${id.slice(0, 7)}, which git does not have here. Check the id, or fetch it.` }
  ));
}

async function unpublishable(text: string, env: Environment): Promise<Caution[]> {
  const [{ screenText }, { top }] = await Promise.all([import("../../host/screening.ts"), env.checkout()]);
  const findings = await screenText(text, { variables: env.variables, paths: [homeDirectory(env.variables), top] });
  return findings.map(({ line, what }) => (
    { line, says: `holds ${what}. It is saved here but cannot be published: write it again without that.` }
  ));
}

const MOST_SHOWN = 10;

export async function cautionsFor(body: Body, env: Environment): Promise<string[]> {
  const publishable = clipBytes(body.text, BOUNDS.body);
  const found = await Promise.all([unpublishable(publishable, env), unknownCommits(publishable, env)]);
  const cautions = [tooLong(body.text), ...found, undecoded(body.text)].flat();
  return cautions.slice(0, MOST_SHOWN).map(({ line, says }) => `The handover's line ${body.typedAt[line - 1]} ${says}`);
}
