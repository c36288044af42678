// The secret rules that suit source code. In code, `password = ...` is mostly followed by a name or a test's value, so
// rules of that kind count only a value that looks generated. In a settings file such as .env, every value counts.
import { FROZEN_SHAPES, type Shape } from "../record/portability.ts";
import { UNMARKED_SHAPES } from "./unmarked.ts";
import { isPlaceholder, looksGenerated } from "./values.ts";
import { VENDOR_SHAPES } from "./vendors.ts";

const narrowed = (shape: Shape, counts: (value: string) => boolean): Shape => (
  { ...shape, counts: (value) => (shape.counts?.(value) ?? true) && counts(value) }
);

/** A run of letters and digits that is no name, and has nothing of an expression in it. */
const isLiteralKey = (value: string): boolean =>
  looksGenerated(value) && /\d.*\d/.test(value) && /^[\w+/=~-]+[.,;)]*$/.test(value);

const EXAMPLE_HOST = /@(?:[\w-]+|127\.0\.0\.1|(?:[\w.-]+\.)?(?:example|test|invalid|localhost)(?:\.(?:com|org|net))?)$/;

const MARKED = [
  ...VENDOR_SHAPES,
  ...FROZEN_SHAPES.filter(({ code }) => code === "secret")
    .map((shape) => narrowed(shape, shape.counts ? isLiteralKey : (value) => !isPlaceholder(value))),
];

export const SOURCE_SHAPES: readonly Shape[] = [
  ...MARKED,
  ...UNMARKED_SHAPES.filter(({ what }) => what !== "what looks like an API key").map((shape) =>
    narrowed(shape, shape.what === "a URL with a password" ? (login) => !EXAMPLE_HOST.test(login) : isLiteralKey)
  ),
];

export const SETTINGS_SHAPES: readonly Shape[] = [...MARKED, ...UNMARKED_SHAPES];

/** Whether the file is of a kind that exists to hold credentials. Its templates are not. */
export const holdsSettings = (path: string): boolean =>
  /(?:^|\/)(?:\.env(?:\.[^/]*|rc)?|[^/]*\.env|[._]netrc|\.npmrc|\.pypirc|\.pgpass|credentials|secrets?\.\w+)$/i.test(
    path,
  )
  && !/\.(?:example|sample|template|dist|[jt]sx?|py|rb|go|rs|java|md)$/i.test(path);
