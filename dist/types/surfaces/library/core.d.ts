import type { Diagnostic } from "../../core/record/diagnostic.js";
import type { StoredRecord } from "../../core/record/format.js";
export type { Diagnostic, StoredRecord };
export type Admission = {
    stored: StoredRecord;
} | {
    refusal: Diagnostic;
};
/**
 * Puts one file of a store, `records/ID.json`, through the nine checks. `repository` is the identity that it must have.
 * An admitted record is sound and was signed by its `public_key`. Whether to trust that key is the caller's to say.
 */
export declare function admit(file: {
    path: string;
    bytes: Uint8Array;
}, options: {
    repository: string;
}): Promise<Admission>;
