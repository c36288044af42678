// Admission's last check: no secret and no path of one machine. The shapes are frozen for v1, since a wider one would
// refuse records that are already stored. A finding names its place in the record, and never repeats what stands there.
import type { ContinuityRecord } from "./format.ts";

export interface Field {
  /** A JSON pointer. */
  pointer: string;
  text: string;
}

/** Every string at any depth. */
export function fieldsOf(value: unknown, pointer = ""): Field[] {
  if (typeof value === "string") return [{ pointer, text: value }];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => fieldsOf(member, `${pointer}/${key}`));
}

/** The same strings as one text, a line feed after each, with no pointer built. */
export function allText(value: object): string {
  let text = "";
  for (const member of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof member === "string") text += `${member}\n`;
    else if (typeof member === "object" && member !== null) text += allText(member);
  }
  return text;
}

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

export const placeOf = ({ pointer, text }: Field, line: number): string =>
  text.includes("\n") ? `${pointer}, line ${line},` : pointer;

export interface Unportable {
  code: "secret" | "nonportable_field";
  message: string;
}

export interface Shape {
  code: Unportable["code"];
  /** A phrase for a message, such as "a GitHub token". */
  what: string;
  /** Global. */
  pattern: RegExp;
  /** Judges the pattern's first group, or the whole match when it has none. */
  counts?(value: string): boolean;
}

export const isMixed = (run: string): boolean => /[0-9]/.test(run) && /[A-Za-z]/.test(run);

/** A credential's shape, which counts only where no letter or digit stands before it. */
export const secret = (what: string, pattern: RegExp, counts?: Shape["counts"]): Shape => ({
  code: "secret",
  what,
  counts,
  pattern: new RegExp(`(?<![A-Za-z0-9])(?:${pattern.source})`, `g${pattern.flags}`),
});

interface FrozenShape extends Shape {
  /** The shape begins with one of these, and the crate looks for them. None holds a character special in a pattern. */
  starts: string[];
}

const startingWith = (what: string, starts: string[], rest: RegExp, counts?: Shape["counts"]): FrozenShape => ({
  ...secret(what, new RegExp(`(?:${starts.join("|")})${rest.source}`, rest.flags), counts),
  starts,
});

const spellings = (first: string, second: string): string[] => ["", "-", "_"].map((joint) => first + joint + second);

const HOMES = ["/home/", "/Users/", "/root/"];
const BEFORE_PATH = /(?<=^|[ \t-\r"'`=:([<,;]|file:\/\/)/;

// `sk-` consumes its run, since no later start inside an unmixed run can be mixed. The other two mixed shapes only
// look ahead, since their run may end in the next keyword. Either way no character is read more than a few times.
export const FROZEN_SHAPES: readonly FrozenShape[] = [
  startingWith("an Anthropic API key", ["sk-"], /ant-[\w-]{16}/),
  startingWith("an API key", ["sk-"], /([\w-]{20,})/, isMixed),
  startingWith("a GitHub token", ["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"], /\w{20}/),
  startingWith("an AWS access key id", ["AKIA"], /[0-9A-Z]{16}/),
  startingWith("a Google API key", ["AIza"], /[\w-]{35}/),
  startingWith("a Slack token", ["xox"], /[abprs]-[A-Za-z0-9-]{10}/),
  startingWith("a Stripe key", ["rk_", "sk_"], /(?:live|test)_[A-Za-z0-9]{16}/),
  startingWith("a private key", ["-----BEGIN "], /(?:[A-Z0-9]+ )*PRIVATE KEY/),
  startingWith("a bearer token", ["Bearer ", "bearer "], /(?=([\w.~+/=-]{20,}))/, isMixed),
  startingWith(
    "a password or key given its value",
    [...spellings("api", "key"), ...spellings("access", "token"), ...spellings("secret", "key"), "password"],
    /["']? *[:=] *["']?(?=([\w~+/-]{16,}))/i,
    isMixed,
  ),
  {
    code: "nonportable_field",
    what: "a path in a home directory",
    starts: HOMES,
    pattern: new RegExp(`${BEFORE_PATH.source}(?:${HOMES.join("|")})`, "g"),
  },
];

// Every shape holds one of these, and ordinary text seldom does. They spare a clean record the exact patterns.
// The line that opens a private record's ciphertext is the start of no shape.
// The engine skips ahead faster through two narrow expressions than through one wide one.
const MARK =
  /sk-[\w-]{20}|gh[pousr]_|b_pat_|AKIA|AIza|xox[abprs]|k_live|k_test|-BEGIN(?! AGE ENCRYPTED FILE-)|rer [^ ]{20}|\/home\/|\/Users|\/root\//;
const ASSIGNMENT = /[:=](?<=(?:key|token|password)["']? *.)/i;

const mayHoldShape = (text: string): boolean => MARK.test(text) || ASSIGNMENT.test(text);

/** Where the shape stands in the text, in order. */
export function* offsetsOf({ pattern, counts }: Shape, text: string): Generator<number> {
  for (const match of text.matchAll(pattern)) {
    if (!counts || counts(match[1] ?? match[0])) yield match.index;
  }
}

function firstShape(text: string): { shape: Shape; offset: number } | undefined {
  if (!mayHoldShape(text)) return undefined;
  for (const shape of FROZEN_SHAPES) {
    for (const offset of offsetsOf(shape, text)) return { shape, offset };
  }
}

export const holdsSecretShape = (text: string): boolean => firstShape(text)?.shape.code === "secret";

const LEAVES_REPOSITORY = /^$|^[/~]|[\\:]|(?:^|\/)\.\.(?:\/|$)/;

/** Whether the path could stand in `source.changed` or `task.scope`. */
export const isPortablePath = (path: string): boolean => !LEAVES_REPOSITORY.test(path) && !firstShape(path);

/** The record's lists of paths, by their pointers. */
export const PATH_LISTS: Record<string, (record: ContinuityRecord) => string[] | undefined> = {
  "/source/changed": ({ source }) => source.changed,
  "/task/scope": ({ task }) => task?.scope,
};

function strayPath(record: ContinuityRecord): Unportable | undefined {
  for (const pointer in PATH_LISTS) {
    const index = PATH_LISTS[pointer](record)?.findIndex((path) => LEAVES_REPOSITORY.test(path)) ?? -1;
    if (index < 0) continue;
    return { code: "nonportable_field", message: `${pointer}/${index} is not a relative path inside the repository` };
  }
}

function shapeInFields(record: ContinuityRecord): Unportable | undefined {
  const found = fieldsOf(record).flatMap((field) => {
    const first = firstShape(field.text);
    if (!first) return [];
    const { shape: { code, what }, offset } = first;
    return { code, message: `${placeOf(field, lineAt(field.text, offset))} holds ${what}` };
  });
  return mostUrgent(found);
}

/** A secret comes before a path, since it may have to be revoked. */
const mostUrgent = (found: Unportable[]): Unportable | undefined =>
  found.find(({ code }) => code === "secret") ?? found[0];

/** The first reason why the record may not travel. */
export function findUnportable(record: ContinuityRecord): Unportable | undefined {
  return (mayHoldShape(allText(record)) ? shapeInFields(record) : undefined) ?? strayPath(record);
}
