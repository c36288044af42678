// Finds the items that hold all the words of a query, best first.
import { clip, oneLine } from "./text.ts";

export interface Searchable {
  text: string;
  /** The device's label and key, the branch, the issue, the milestone and the task's title. */
  names: readonly string[];
  /** The record's id, which is matched by its start. */
  id: string;
  /** An ISO time. */
  at: string;
}

/** What each word earns where it is found, and what the words earn together when they stand as they were typed. */
const POINTS = { id: 16, wholeName: 12, wordInName: 8, partOfName: 2, word: 2, part: 1, phrase: 4 };

/** Fewer digits than git asks for would find ids by chance. */
const ID_START = /^[0-9a-f]{4,}$/;

/** A key holds most short numbers somewhere, so it is matched as an id is. */
const KEY = /^[0-9a-f]{32,}$/;

/**
 * All but spaces and punctuation. A pattern with Unicode's own class of letters takes longer to compile than to run.
 */
const LETTER = String.raw`[^\0-\x2f\x3a-\x40\x5b-\x60\x7b-\xbf\u060c\u061f\u2000-\u2bff\u3000-\u3002]`;

/** Keeps `cafe` from finding a `café` whose accent is a character of its own. */
const NO_ACCENT = String.raw`(?![\u0300-\u036f])`;

interface Word {
  /** The word as the start of an id, if it could be one. */
  digits?: string;
  anywhere: RegExp;
  alone: RegExp;
  entire: RegExp;
  /** What it earns in each name seen so far. Most names are shared by many items. */
  byName: Map<string, number>;
}

const composed = (text: string): string => text.normalize("NFC");

const typedWords = (query: string): string[] => composed(query).split(/\s+/).filter(Boolean);

/** A pattern ignores case without copying the text. It has to be told of German's ß and Turkish's two i's. */
function patternOf(word: string): string {
  const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return literal.replace(/ss|ß/giu, "(?:ss|ß)").replace(/[iIİı]/g, "[iİı]\u0307?") + NO_ACCENT;
}

function wordOf(typed: string): Word {
  const pattern = patternOf(typed);
  return {
    digits: ID_START.exec(typed.toLowerCase())?.[0],
    anywhere: new RegExp(pattern, "iu"),
    // The look-behind comes last, so that the engine can skip ahead to the word.
    alone: new RegExp(`${pattern}(?!${LETTER})(?<!${LETTER}${pattern})`, "iu"),
    // An issue is the same with and without its number sign.
    entire: new RegExp(`^#?${pattern.replace(/^#(?=\d)/, "")}$`, "iu"),
    byName: new Map(),
  };
}

const phraseOf = (words: string[]): RegExp => new RegExp(words.map(patternOf).join(String.raw`\s+`), "iu");

function pointsInName({ digits, anywhere, alone, entire }: Word, name: string): number {
  if (KEY.test(name)) return digits && name.startsWith(digits) ? POINTS.wholeName : 0;
  if (entire.test(name)) return POINTS.wholeName;
  if (!anywhere.test(name)) return 0;
  return alone.test(name) ? POINTS.wordInName : POINTS.partOfName;
}

function pointsOf(word: Word, { names, id }: Searchable, text: string): number {
  if (word.digits && id.startsWith(word.digits)) return POINTS.id;
  let named = 0;
  for (const name of names) {
    if (!word.byName.has(name)) word.byName.set(name, pointsInName(word, composed(name)));
    named = Math.max(named, word.byName.get(name)!);
  }
  if (named > 0 || !word.anywhere.test(text)) return named;
  return word.alone.test(text) ? POINTS.word : POINTS.part;
}

/** Zero when a word is missing. */
function scoreOf(item: Searchable, text: string, words: Word[], phrase: RegExp): number {
  let score = 0;
  for (const word of words) {
    const points = pointsOf(word, item, text);
    if (points === 0) return 0;
    score += points;
  }
  const hasPhrase = words.length > 1 && (phrase.test(text) || item.names.some((name) => phrase.test(composed(name))));
  return hasPhrase ? score + POINTS.phrase * words.length : score;
}

/** The words may come in any order and letter case. Equals are given newest first, and no words find everything. */
export function search<T extends Searchable>(items: readonly T[], query: string): T[] {
  const typed = typedWords(query);
  const [words, phrase] = [typed.map(wordOf), phraseOf(typed)];
  // Composing a text takes longer than searching it, and makes no difference to words in ASCII.
  const isAscii = /^[\0-\x7f]*$/.test(query);
  const found = items.flatMap((item) => {
    const score = scoreOf(item, isAscii ? item.text : composed(item.text), words, phrase);
    return score > 0 || words.length === 0 ? [{ item, score, time: Date.parse(item.at) || 0 }] : [];
  });
  return found.sort((a, b) => b.score - a.score || b.time - a.time).map(({ item }) => item);
}

const PASSAGE = { lead: 30, length: 240 };

function passageOf(text: string, patterns: RegExp[]): string | undefined {
  let best: { line: string; starts: number[] } | undefined;
  for (const line of composed(text).split("\n")) {
    const starts = patterns.map((pattern) => line.search(pattern)).filter((start) => start >= 0);
    if (starts.length > (best?.starts.length ?? 0)) best = { line, starts };
  }
  if (!best) return undefined;
  const start = Math.min(...best.starts);
  const lead = best.line.slice(0, start);
  const shortLead = lead.length > PASSAGE.lead ? `…${lead.slice(-PASSAGE.lead).replace(/^\S*\s/, "")}` : lead;
  return clip(oneLine(shortLead + best.line.slice(start)).toWellFormed(), PASSAGE.length);
}

/** Finds the line of a text that shows best why it matched, from just before the match. It has none without a word. */
export function passageFinder(query: string): (text: string) => string | undefined {
  const typed = typedWords(query);
  const patterns = [phraseOf(typed), ...typed.map((word) => wordOf(word).anywhere)];
  return (text) => typed.length > 0 ? passageOf(text, patterns) : undefined;
}
