// Tells a person's request from a prompt that a program made, and one that says what to do from one that only says to
// go on.

/** Agents wrap what they add to a prompt in tags such as `<system-reminder>`. No HTML element has such a name. */
const OPENING_TAG = /^<([a-z]+(?:[-_][a-z]+)+)(?:\s[^<>]*)?>/i;
const CLOSING_TAG = /<\/([a-z]+(?:[-_][a-z]+)+)>$/i;

/** What follows one of these tags is the program's too. */
const FROM_ANOTHER_AGENT = /notification|message/i;

/** A hook's words that come back as a prompt, our own request for a handover, and a summary after a compaction. */
const MACHINE_MADE =
  /^(?:\w+ hook feedback:|The context window is \d+% full, and this project|This session is being continued from|System: )/;

/** What the person typed. Empty when all of the prompt is a program's. */
export function typedPart(prompt: string): string {
  let text = prompt.trim();
  for (let tag; (tag = OPENING_TAG.exec(text)?.[1]);) {
    const end = text.indexOf(`</${tag}>`);
    if (FROM_ANOTHER_AGENT.test(tag)) return "";
    if (end < 0) break;
    text = text.slice(end + `</${tag}>`.length).trimStart();
  }
  const last = CLOSING_TAG.exec(text.slice(-80))?.[1];
  const start = last ? text.lastIndexOf(`\n<${last}`) : -1;
  return MACHINE_MADE.test(text) ? "" : (start < 0 ? text : text.slice(0, start)).trimEnd();
}

/**
 * Counting words decides most prompts, in any language. These are the commonest of those that pad a bare "go on" until
 * it would pass: assent, thanks, the verbs for going on, and the small words around them.
 */
const PADDING = new RegExp(
  `^(?:${
    [
      "ok(?:ay)?|ye[sp]|yeah|sure|good|great|fine|right|perfect|looks|sounds|please|thanks?|now|then|just|again",
      "go(?:ing)?|ahead|carry|keep|pick|proceed|resume|try|finish|start|do(?:ing)?|work(?:ing)?|left|stopped|next|step|task",
      "the|and|for|with|from|where|what|that|this|you|your|were|was|are|can|let|lets|off|all|rest",
      String
        .raw`contin[uú]\p{L}*|sigue|favor|gracias|vale|hazlo|adelante|sim|pode|oui|vas|merci|accord|plaît|vai|avanti`,
      String
        .raw`mach\p{L}*|weiter\p{L}*|bitte|danke|genau|pokra[čc]\p{L}*|prosím|ano|kontynuuj|proszę|tak|devam|lütfen|evet`,
      String.raw`продолж\p{L}*|продовж\p{L}*|пожалуйста|давай|хорошо|спасибо|дальше|계속\p{L}*|진행\p{L}*|\p{L}*주세요`,
    ].join("|")
  })$`,
  "u",
);
const UNSPACED_PADDING = /继续|繼續|好的|可以|谢谢|謝謝|了解|続行|[请請吧続願進]/gu;

/** Chinese and Japanese put no space between words. Hiragana mostly spells grammar, so it is not counted. */
const UNSPACED = /[\p{sc=Han}\p{sc=Katakana}ー]/gu;
/** Nor does Thai, whose words take about five letters. */
const THAI = /\p{sc=Thai}/gu;

/** A file, an identifier, an issue or an address. */
const NAMES_SOMETHING = /\w[./_]\w{2}|#\d|[a-z][A-Z][a-z]|[A-Z]{2}-\d|`[^`]/;

/**
 * `whole` says what the work is, and may serve as its Objective. `brief`, such as "use Postgres", is worth keeping only
 * as the latest request. Undefined is "continue", "ok do it" or a slash command with nothing after it.
 */
export function substanceOf(request: string): "whole" | "brief" | undefined {
  const text = request.slice(0, 2000).replace(/^\/[\w:.-]+(?=\s|$)/, "");
  const unspaced = (text.replace(UNSPACED_PADDING, "").match(UNSPACED)?.length ?? 0) / 2
    + Math.floor((text.match(THAI)?.length ?? 0) / 6);
  const words = text.replace(/[\p{sc=Han}\p{sc=Katakana}\p{sc=Hiragana}\p{sc=Thai}ー]/gu, " ").toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  // A word of two Latin or Cyrillic letters is a particle. One Korean letter is a syllable.
  const telling = words.filter((word) => (word.length > 2 || /\p{sc=Hangul}{2}/u.test(word)) && !PADDING.test(word));
  if (NAMES_SOMETHING.test(text)) return "whole";
  if (telling.length + unspaced < 2) return undefined;
  return words.length + unspaced >= 2.5 ? "whole" : "brief";
}
