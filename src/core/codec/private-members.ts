// The members that only the encrypted part of a record has. v1 has no place for them, so no record in clear holds one.
import * as v from "valibot";

const text = (most: number) => v.pipe(v.string(), v.maxLength(most));

/** What the hooks were given, word for word. */
export const Quotes = v.object({
  first_request: v.optional(text(4000)),
  request: v.optional(text(4000)),
  plan: v.optional(text(4000)),
  reply: v.optional(text(4000)),
});
export type Quotes = v.InferOutput<typeof Quotes>;

/** Something that could not go with a record, which went without it. */
export const Stayed = v.object({
  what: v.picklist(["file", "commits", "code", "words"]),
  why: v.picklist(["secret", "too_large", "unreadable", "refused"]),
  path: v.optional(text(300)),
  /** How many files it stands for, when they are not named one by one. */
  files: v.optional(v.number()),
});
export type Stayed = v.InferOutput<typeof Stayed>;

export const MOST_STAYED = 12;

export const PrivateMembers = v.object({
  quotes: v.optional(Quotes),
  stayed: v.optional(v.pipe(v.array(Stayed), v.maxLength(MOST_STAYED))),
});
export type PrivateMembers = v.InferOutput<typeof PrivateMembers>;
