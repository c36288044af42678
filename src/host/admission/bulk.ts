import { type Backend, loadVerifier } from "../../core/crypto/verifier.ts";
import { admit } from "../../core/record/admission.ts";
import type { Diagnostic } from "../../core/record/diagnostic.ts";
import { tooLarge } from "../../core/record/refusals.ts";
import { linksOf, type RecordLinks, type RecordSummary, summarise } from "../../core/record/summary.ts";
import type { Git } from "../git/git.ts";
import { readBlobs } from "./blobs.ts";
import { strayFinder, type TreeFile } from "./listing.ts";

interface Kept {
  links: RecordLinks;
  summary: RecordSummary;
}

export type Detail = keyof Kept;
export type Verdict<D extends Detail = Detail> = { admitted: Kept[D] } | { refusal: Diagnostic };

export interface BulkOptions<D extends Detail> {
  repository: string;
  detail: D;
  backend?: Backend;
  jobs?: number;
  progress?: (done: number, total: number) => void;
}

/** All nine checks for each file, with the verdicts in the same order. */
export async function admitFiles<D extends Detail>(
  git: Git,
  files: TreeFile[],
  options: BulkOptions<D>,
): Promise<{ backend: Backend; verdicts: Verdict<D>[] }> {
  const { backend } = await loadVerifier(options.backend);
  const strays = files.map(strayFinder(files));
  const verdicts = new Map<TreeFile, Verdict<D>>();
  const keep = options.detail === "links" ? linksOf : summarise;
  for await (const { file, bytes } of readBlobs(git, files.filter((_, at) => !strays[at]))) {
    const admission = bytes ? await admit({ path: file.path, bytes }, options) : { refusal: tooLarge(file.path) };
    verdicts.set(file, "stored" in admission ? { admitted: keep(admission.stored) as Kept[D] } : admission);
    options.progress?.(verdicts.size, files.length);
  }
  return { backend, verdicts: files.map((file, at) => verdicts.get(file) ?? { refusal: strays[at]! }) };
}
