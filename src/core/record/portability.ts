// Admission's last check. These shapes are frozen for v1: a wider one would refuse records that are already stored.
import type { ContinuityRecord } from "./format.ts";
import { allText, fieldsOf, lineAt, placeOf } from "./strings.ts";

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

// `sk-` consumes its run, since no later start inside an unmixed run can be mixed. The other two mixed shapes only
// look ahead, since their run may end in the next keyword. Either way no character is read more than a few times.
export const FROZEN_SHAPES: readonly Shape[] = [
  secret("an Anthropic API key", /sk-ant-[\w-]{16}/),
  secret("an API key", /sk-([\w-]{20,})/, isMixed),
  secret("a GitHub token", /(?:gh[pousr]_|github_pat_)\w{20}/),
  secret("an AWS access key id", /AKIA[0-9A-Z]{16}/),
  secret("a Google API key", /AIza[\w-]{35}/),
  secret("a Slack token", /xox[abprs]-[A-Za-z0-9-]{10}/),
  secret("a Stripe key", /[rs]k_(?:live|test)_[A-Za-z0-9]{16}/),
  secret("a private key", /-----BEGIN (?:[A-Z0-9]+ )*PRIVATE KEY/),
  secret("a bearer token", /[Bb]earer (?=([\w.~+/=-]{20,}))/, isMixed),
  secret(
    "a password or key given its value",
    /(?:api[-_]?key|access[-_]?token|secret[-_]?key|password)["']? *[:=] *["']?(?=([\w~+/-]{16,}))/i,
    isMixed,
  ),
  {
    code: "nonportable_field",
    what: "a path in a home directory",
    pattern: /(?<=^|[ \t-\r"'`=:([<,;]|file:\/\/)\/(?:home|Users|root)\//g,
  },
];

// Every shape holds one of these, and ordinary text seldom does. They spare a clean record the exact patterns.
// The engine skips ahead faster through two narrow expressions than through one wide one.
const MARK =
  /sk-[\w-]{20}|gh[pousr]_|b_pat_|AKIA|AIza|xox[abprs]|k_live|k_test|-BEGIN|rer [^ ]{20}|\/home\/|\/Users|\/root\//;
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

export const secretShapeIn = (text: string): boolean => firstShape(text)?.shape.code === "secret";

const LEAVES_REPOSITORY = /^$|^[/~]|[\\:]|(?:^|\/)\.\.(?:\/|$)/;

/** Whether the path could stand in `source.changed` or `task.scope`. */
export const isPortablePath = (path: string): boolean => !LEAVES_REPOSITORY.test(path) && !firstShape(path);

function strayPath(pointer: string, paths: string[] | undefined): Unportable | undefined {
  const index = paths?.findIndex((path) => LEAVES_REPOSITORY.test(path)) ?? -1;
  if (index < 0) return undefined;
  return { code: "nonportable_field", message: `${pointer}/${index} is not a relative path inside the repository` };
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
export const mostUrgent = (found: Unportable[]): Unportable | undefined =>
  found.find(({ code }) => code === "secret") ?? found[0];

/** The first reason why the record may not travel. */
export function findUnportable(record: ContinuityRecord): Unportable | undefined {
  return (mayHoldShape(allText(record)) ? shapeInFields(record) : undefined)
    ?? strayPath("/source/changed", record.source.changed)
    ?? strayPath("/task/scope", record.task?.scope);
}
