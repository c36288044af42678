/** Exit statuses, shared by every command. */
export declare const EXIT: {
    readonly done: 0;
    readonly usage: 2;
    readonly declined: 10;
    readonly drift: 11;
    readonly missing: 12;
    readonly internal: 13;
    readonly state: 15;
};
export type FailureKind = Exclude<keyof typeof EXIT, "done">;
/** A fault that a person can act on. The message names the cause, then the remedy, and never repeats a secret. */
export declare class Failure extends Error {
    readonly name = "Failure";
    readonly kind: FailureKind;
    readonly code: string;
    constructor(kind: FailureKind, code: string, message: string, options?: ErrorOptions);
    /** Each script of dist has its own copy of this class. */
    static [Symbol.hasInstance](value: unknown): value is Failure;
}
/** Any thrown value as a `Failure`, so that every surface reports one shape. */
export declare function asFailure(error: unknown): Failure;
