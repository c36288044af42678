// The text that the editor opens with, and what counts as still unwritten.
import { withoutComments } from "./decisions.ts";

export const TEMPLATE = `<!-- Save and close to hand over. Leave this file as it is, or empty it, to write nothing. -->

# Objective
<what the work is for, and when it is done>

# Current State
<what works, what does not, and what you tried>

# Next Action
<the first thing that the next worker should do>
`;

const PROMPTS = new Set(TEMPLATE.split("\n").filter((line) => line.startsWith("<")));

export const isPrompt = (row: string): boolean => PROMPTS.has(row.trim());

/** A placeholder may follow a list mark. A link in angle brackets is text. */
const PLACEHOLDER = /<(?![a-z]+:\/\/)[^<>]*>/g;

export const saysNothing = (text: string): boolean =>
  withoutComments(text).replace(PLACEHOLDER, "").split("\n").every((row) => /^(\d+\.|[-*+=_]*)$/.test(row.trim()));
