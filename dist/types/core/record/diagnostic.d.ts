export interface Diagnostic {
    severity: "warning" | "error";
    /** Has the prefix `continuity.`. */
    code: string;
    path?: string;
    message: string;
}
export declare function diagnostic(severity: Diagnostic["severity"], code: string, message: string, path?: string): Diagnostic;
export declare const notAdmitted: ({ path, message }: Diagnostic) => string;
export declare const isTooNew: (found: Diagnostic) => boolean;
export declare const isForeign: (found: Diagnostic) => boolean;
/** How many of a store's unadmitted files fail checks 2 to 9. */
export declare const countRefused: (refusals: Diagnostic[]) => number;
/** The refusals, and the advice to upgrade when any is of a later format. */
export declare function withUpgradeAdvice(refusals: Diagnostic[]): Diagnostic[];
export declare const strayFile: (path: string, why?: string) => Diagnostic;
export declare const tooLarge: (path: string) => Diagnostic;
