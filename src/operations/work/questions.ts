import * as v from "valibot";

export const QuestionView = v.object({
  number: v.number(),
  line: v.number(),
  task: v.optional(v.string()),
  text: v.string(),
  opened: v.optional(v.string()),
  resolved: v.optional(v.string()),
  answer: v.optional(v.string()),
});
