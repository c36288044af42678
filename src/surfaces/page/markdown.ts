// A record's Markdown as elements. They are built from the parser's tokens, and no HTML is ever parsed.
import MarkdownIt, { type Token } from "markdown-it";
import { oneLine, plainLines } from "../../core/text.ts";
import { type Child, element } from "./dom.ts";

const parser = new MarkdownIt("commonmark", { html: false, maxNesting: 100 }).enable(["table", "strikethrough"]);

// Any other link stays as it was typed. A relative one would point into this server.
parser.validateLink = (url) => /^(https?:\/\/|mailto:)/i.test(url);

/**
 * Marks that belong to a name, a path or a glob, and that Markdown would take for emphasis or an escape. In doubt the
 * mark stays: a stray asterisk is harmless, and a path that has lost one is wrong.
 */
const PART_OF_A_NAME = new RegExp(
  [
    /_{2,}/, // __init__
    /(?<=[/\\])[*_]+/, // src/**
    /[*_]+(?=\/|\.\w)/, // **/*.ts
    /(?<=[A-Za-z\d_-])\*+(?=[A-Za-z\d_])/, // test_*_spec
    /(?<=[\w:])\\(?=[*_.\\])/, // src\_private
  ].map(({ source }) => source).join("|"),
  "y",
);

parser.inline.ruler.before("escape", "name", (state, isSilent) => {
  PART_OF_A_NAME.lastIndex = state.pos;
  const [marks] = PART_OF_A_NAME.exec(state.src) ?? [];
  if (!marks) return false;
  if (!isSilent) state.pending += marks;
  state.pos += marks.length;
  return true;
});

/** The tooltip is the address, whatever title the record gave the link. */
function link(href: string, ...children: Child[]): HTMLElement {
  if (!parser.validateLink(href)) return element("span", "", children);
  return element("a", { href, title: href, target: "_blank", rel: "noopener noreferrer" }, children);
}

const attribute = (token: Token, name: string): string => String(token.attrGet(name) ?? "");

function container(token: Token, children: Child[]): Child {
  const { type, tag, hidden, level } = token;
  // An element takes its direction from its text, less that of any child with a direction of its own.
  const dir = level === 0 && token.block && "auto";
  if (hidden) return children;
  switch (type) {
    case "link_open":
      return link(attribute(token, "href"), children);
    case "heading_open":
      return element(tag === "h1" ? "h3" : "h4", { dir }, children);
    case "ordered_list_open":
      return element("ol", { dir, start: attribute(token, "start") || undefined }, children);
    case "table_open":
      return element("div", { dir, class: "table", tabindex: 0 }, element("table", "", children));
    case "th_open":
    case "td_open":
      return element(tag, attribute(token, "style").replace("text-align:", "align-"), children);
    default:
      return element(tag, { dir }, children);
  }
}

function leaf(token: Token): Child {
  switch (token.type) {
    case "inline":
      return build(token.children!.values());
    case "fence":
    case "code_block":
      return element("pre", { dir: "ltr", tabindex: 0 }, element("code", "", token.content.trimEnd()));
    case "code_inline":
      return element("code", { dir: "ltr" }, token.content);
    case "image":
      return link(attribute(token, "src"), `[image${token.content && `: ${token.content}`}]`);
    // People type handovers line by line, as they do comments.
    case "softbreak":
    case "hardbreak":
    case "hr":
      return element(token.tag, "");
    default:
      return token.content;
  }
}

/** Takes tokens up to the one that closes the present element. */
function build(tokens: Iterator<Token, undefined>): Child[] {
  const children: Child[] = [];
  for (let token = tokens.next().value; token && token.nesting >= 0; token = tokens.next().value) {
    children.push(token.nesting > 0 ? container(token, build(tokens)) : leaf(token));
  }
  return children;
}

export function markdown(text: string): HTMLElement {
  return element("div", "markdown", build(parser.parse(plainLines(text), {}).values()));
}

/** A text on one line, for a row or a title. It has no link, since a row is one itself. */
export function phrase(text: string): Child {
  const unmarked = oneLine(text.replace(/^\s*(?:[-*+>]|#{1,6})[ \t]+/gm, ""));
  const [{ children }] = parser.parseInline(unmarked, {});
  return children!.map(({ type, content }) => type === "code_inline" ? element("code", "", content) : content);
}
