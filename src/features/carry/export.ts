// Carried code in an export, for where no push is possible.
import { waitingCode } from "../../core/carry/lifetime.ts";
import { Graph } from "../../core/lineage/graph.ts";
import { type Diagnostic, diagnostic } from "../../core/record/diagnostic.ts";
import type { ExportedCode } from "../../core/record/export-file.ts";
import { commitPayload, committedPayload, digestOf } from "../../host/carry/payload.ts";
import { localCode, setRefs, workRef } from "../../host/carry/refs.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import type { Contents } from "../../workspace/store/store.ts";

/** In base64 and with the records, this much still fits what an import reads. */
const MOST_BYTES = 64 * 1024 * 1024;

/**
 * The waiting code of the `exported` records, the newest first, and any that has not been sent, unless its record is
 * `waiting` here. `leftOut` are the records whose code is only on a remote, or did not fit.
 */
export async function codeToExport(
  workspace: WithStore,
  local: Contents,
  { exported, waiting }: Record<"exported" | "waiting", ReadonlySet<string>>,
): Promise<{ code: ExportedCode[]; leftOut: string[] }> {
  const untaken = waitingCode(new Graph(local.records, workspace.withdrawn), workspace.trust);
  const here = untaken.length > 0 ? await localCode(workspace) : [];
  const [code, leftOut]: [ExportedCode[], string[]] = [[], []];
  let room = MOST_BYTES;
  for (const { id } of untaken) {
    const refs = here.filter(({ record }) => record === id);
    if (waiting.has(id) || !exported.has(id) && !refs.some(({ kind }) => kind === "unsent")) continue;
    const payload = refs[0] && await committedPayload(workspace.git, refs[0].commit);
    if (!payload || payload.length > room) leftOut.push(id);
    else {
      room -= payload.length;
      code.push({ record: id, payload });
    }
  }
  return { code, leftOut };
}

/** Keeps each payload that is the one its record was signed for. It is opened only by `arrive --take`. */
export async function importCode(workspace: WithStore, local: Contents, code: ExportedCode[]): Promise<Diagnostic[]> {
  const refusals: Diagnostic[] = [];
  for (const { record, payload } of code) {
    const signed = local.records.get(record)?.code?.digest;
    if (signed === digestOf(payload)) {
      await setRefs(workspace, [[workRef(record), await commitPayload(workspace.git, payload)]]);
    } else if (local.records.has(record)) {
      refusals.push(
        diagnostic("error", "code_altered", "This is not the code that was signed. Export it again.", `work/${record}`),
      );
    }
  }
  return refusals;
}
