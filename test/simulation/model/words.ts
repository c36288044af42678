// Everything that a story writes holds a word of its own, so that a search finds where it went. The third letter says
// what holds it: an edit, a commit's message, a file's name, a branch's name, a note, a quotation or a secret.
const WORD = /zq[ecfbnqs]\d+/g;

export const wordsIn = (text) => new Set(text.match(WORD));

/** Edits and commits are the work that must not be lost. */
export const isCode = (word) => /^zq[ec]/.test(word);

export const isEdit = (word) => word.startsWith("zqe");

export const isQuotation = (word) => word.startsWith("zqq");

export const isSecret = (word) => word.startsWith("zqs");

/** A GitHub token that holds the word. */
export const tokenWith = (word) => ["ghp", `${word}${"Ab1".repeat(12)}`.slice(0, 36)].join("_");

export const union = (...sets) => new Set(sets.flatMap((set) => [...set]));

export const without = (words, ...sets) => [...words].filter((word) => !sets.some((set) => set.has(word)));

export function addAll(set, words) {
  for (const word of words) set.add(word);
}
