// Records as one text file, for where no push is possible: a header line, then a line of JSON for each stored file.
import * as v from "valibot";
import { Failure } from "../failure.ts";
import { plainLines } from "../text.ts";
import type { StoredFile } from "./admission.ts";

const HEADER = "majordomus-continuity-export/v1";

const Row = v.pipe(v.string(), v.parseJson(), v.object({ path: v.string(), content: v.string() }));

export function formatParcel(files: StoredFile[]): string {
  const rows = files.map(({ path, bytes }) => JSON.stringify({ path, content: new TextDecoder().decode(bytes) }));
  return [HEADER, ...rows, ""].join("\n");
}

/** The files, none of them admitted yet, and the numbers of the lines that hold none. */
export function parseParcel(text: string): { files: StoredFile[]; damagedLines: number[] } {
  const lines = plainLines(text).split("\n").map((line) => line.trim());
  const header = lines.indexOf(HEADER);
  if (header < 0) {
    const message = `This is no export: it lacks the line ${HEADER}. Make one with majordomus continuity export.`;
    throw new Failure("declined", "export_invalid", message);
  }
  const files: StoredFile[] = [];
  const damagedLines: number[] = [];
  for (const [at, line] of lines.entries()) {
    if (at <= header || line === "" || line === HEADER) continue;
    const row = v.safeParse(Row, line);
    if (row.success) files.push({ path: row.output.path, bytes: new TextEncoder().encode(row.output.content) });
    else damagedLines.push(at + 1);
  }
  return { files, damagedLines };
}
