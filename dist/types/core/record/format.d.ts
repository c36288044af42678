export declare const SCHEMA = "majordomus-continuity/v1";
/** Signed ahead of the canonical bytes, so that a signature means nothing anywhere else. */
export declare const SIGNING_DOMAIN = "majordomus-continuity-record/v1\n";
/** Sizes are UTF-8 bytes; `changed` and `decisions` are counts. */
export declare const BOUNDS: {
    readonly file: number;
    readonly body: number;
    readonly changed: 200;
    readonly decisions: 32;
    readonly decisionText: 4096;
    readonly reference: 64;
    readonly name: 256;
};
export interface Device {
    node: string;
    label: string;
}
export interface Source {
    branch?: string;
    head?: string;
    working_tree: "clean" | "dirty";
    changed?: string[];
    changed_total: number;
    fingerprint?: string;
}
export interface TaskRef {
    id: string;
    title: string;
    profile?: string;
    scope?: string[];
    outcome?: string;
}
export interface Decision {
    title: string;
    text: string;
}
export interface Handover {
    id: string;
    task?: string;
    issue?: string;
    milestone?: string;
    branch?: string;
    head?: string;
    created_at?: string;
    name?: string;
    body: string;
}
/** What a device signs. */
export interface ContinuityRecord {
    schema: typeof SCHEMA;
    repository: string;
    device: Device;
    session?: string;
    episode: "open" | "none";
    line?: string;
    parent?: string;
    published_at: string;
    producer: string;
    source: Source;
    task?: TaskRef;
    decisions?: Decision[];
    handover: Handover;
}
/** What a file of the store holds. */
export interface StoredRecord {
    id: string;
    public_key: string;
    signature: string;
    record: ContinuityRecord;
}
export declare const recordPath: (id: string) => string;
export declare const isRecordPath: (path: string) => boolean;
/** RFC 8785: keys sorted by UTF-16 code unit at every depth, no white space, ECMAScript's numbers and escapes. */
export declare function canonicalJson(value: unknown): string;
/** The bytes that a device signs, and within them the canonical bytes that the id is the hash of. */
export declare function signedBytes(record: ContinuityRecord): {
    message: Uint8Array;
    canonical: Uint8Array;
};
/** Raise it when any file's verdict or summary could change: kept verdicts of another version are dropped. */
export declare const ADMISSION_VERSION = 4;
