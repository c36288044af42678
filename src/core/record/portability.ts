// Admission's last check. These shapes are frozen for v1: a wider one would refuse records that are already stored.
import type { ContinuityRecord } from "./format.ts";
import { lineAt, placeOf, someString } from "./strings.ts";

export interface Unportable {
  code: "secret" | "nonportable_field";
  message: string;
}

export interface Shape {
  code: Unportable["code"];
  /** A phrase for a message, such as "a GitHub token". */
  what: string;
  /** Global. Its first group, when it has one, must hold a digit and a letter. */
  pattern: RegExp;
}

const secret = (what: string, pattern: RegExp): Shape => ({
  code: "secret",
  what,
  pattern: new RegExp(`(?<![A-Za-z0-9])(?:${pattern.source})`, `g${pattern.flags}`),
});

// `sk-` consumes its run, since no later start inside an unmixed run can be mixed. The other two mixed shapes only
// look ahead, since their run may end in the next keyword. Either way no character is read more than a few times.
export const FROZEN_SHAPES: readonly Shape[] = [
  secret("an Anthropic API key", /sk-ant-[\w-]{16}/),
  secret("an API key", /sk-([\w-]{20,})/),
  secret("a GitHub token", /(?:gh[pousr]_|github_pat_)\w{20}/),
  secret("an AWS access key id", /AKIA[0-9A-Z]{16}/),
  secret("a Google API key", /AIza[\w-]{35}/),
  secret("a Slack token", /xox[abprs]-[A-Za-z0-9-]{10}/),
  secret("a Stripe key", /[rs]k_(?:live|test)_[A-Za-z0-9]{16}/),
  secret("a private key", /-----BEGIN (?:[A-Z0-9]+ )*PRIVATE KEY/),
  secret("a bearer token", /[Bb]earer (?=([\w.~+/=-]{20,}))/),
  secret(
    "a password or key given its value",
    /(?:api[-_]?key|access[-_]?token|secret[-_]?key|password)["']? *[:=] *["']?(?=([\w~+/-]{16,}))/i,
  ),
  {
    code: "nonportable_field",
    what: "a path in a home directory",
    pattern: /(?<=^|[ \t-\r"'`=:([<,;]|file:\/\/)\/(?:home|Users|root)\//g,
  },
];

/** Something that every shape holds, and ordinary text seldom does. It spares a clean record the exact patterns. */
const HINT =
  /sk-|gh[pousr]_|_pat_|akia|aiza|xox|k_live|k_test|-begin|earer |key|token|password|\/home\/|\/users\/|\/root\//i;

const isMixed = (run: string): boolean => /[0-9]/.test(run) && /[A-Za-z]/.test(run);

/** Where the shape stands in the text, in order. */
export function* offsetsOf({ pattern }: Shape, text: string): Generator<number> {
  for (const match of text.matchAll(pattern)) {
    if (match[1] === undefined || isMixed(match[1])) yield match.index;
  }
}

function firstShape(text: string): { shape: Shape; offset: number } | undefined {
  if (!HINT.test(text)) return undefined;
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

/** The first reason why the record may not travel. A secret comes before a path, as its remedy is more urgent. */
export function findUnportable(record: ContinuityRecord): Unportable | undefined {
  let found: Unportable | undefined;
  someString(record, (text, pointer) => {
    const first = firstShape(text);
    if (!first || (found && first.shape.code !== "secret")) return false;
    const { shape: { code, what }, offset } = first;
    found = { code, message: `${placeOf(pointer, text, lineAt(text, offset))} holds ${what}` };
    return code === "secret";
  });
  return found ?? strayPath("/source/changed", record.source.changed) ?? strayPath("/task/scope", record.task?.scope);
}
