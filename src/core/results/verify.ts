import * as v from "valibot";
import { DiagnosticView } from "../record/view.ts";

export const BackendName = v.picklist(["wasm", "noble"]);

export const Verified = v.object({
  ok: v.boolean(),
  reference: v.string(),
  tip: v.nullable(v.string()),
  repository: v.string(),
  backend: BackendName,
  records: v.number(),
  refused: v.number(),
  untrusted: v.number(),
  diagnostics: v.array(DiagnosticView),
});
export type Verified = v.InferOutput<typeof Verified>;
