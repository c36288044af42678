// What a CommonMark parser finds in a typed handover, by line. Lines count from 0, and a span ends before `end`.

// A static import would be hoisted to the top of the bundle, and every command would load the library.
const { default: MarkdownIt } = await import("markdown-it");

export interface Span {
  at: number;
  end: number;
}

export interface Blocks {
  /** Those outside any list or quotation. An underlined one spans two lines or more. */
  headings: (Span & { level: number; text: string })[];
  /** Those at the top, or one level into a list or a quotation. `item` is the list item around one. */
  paragraphs: (Span & { item?: Span; isNested: boolean })[];
  fences: (Span & { mark: string; language: string; isNested: boolean })[];
  /** The lines of horizontal rules. */
  rules: number[];
}

/** Only the blocks matter here, so the text inside them is not parsed. */
const parser = new MarkdownIt("commonmark", { maxNesting: 100 }).disable(["inline", "reference"]);

export function readBlocks(rows: string[]): Blocks {
  const blocks: Blocks = { headings: [], paragraphs: [], fences: [], rules: [] };
  const tokens = parser.parse(rows.join("\n"), {});
  let item: Span | undefined;
  for (const [index, { type, map, level, tag, markup, info }] of tokens.entries()) {
    if (!map) continue;
    const span = { at: map[0], end: map[1] };
    const isNested = level > 0;
    if (level <= 1) item = type === "list_item_open" ? span : undefined;
    if (type === "fence") blocks.fences.push({ ...span, mark: markup, language: info.trim(), isNested });
    if (type === "paragraph_open" && level <= 2) blocks.paragraphs.push({ ...span, item, isNested });
    if (type === "hr" && !isNested) blocks.rules.push(span.at);
    if (type === "heading_open" && !isNested) {
      blocks.headings.push({ ...span, level: Number(tag.slice(1)), text: tokens[index + 1].content });
    }
  }
  return blocks;
}
