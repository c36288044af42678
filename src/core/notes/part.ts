import type { Meaning } from "./heading-meaning.ts";
import type { Span } from "./markdown.ts";

/** A stretch of a typed handover, from the line that names it. */
export interface Part extends Span {
  form: "heading" | "tag" | "label";
  /** As typed, less the marks that make it a heading, a tag or a label. */
  name: string;
  /** The text that follows a label or a tag on its own line. */
  rest: string;
  /** The first line after the name and any underline. */
  start: number;
  level: number;
  /** For a label in a list, how far the item's later lines are indented. */
  indent?: number;
  /** The heading or tag around it. The file's title is nobody's parent. */
  parent?: Part;
  meaning?: Meaning;
}

/** The parts around a part, the nearest first. */
export const ancestorsOf = ({ parent }: Part): Part[] => parent ? [parent, ...ancestorsOf(parent)] : [];

export const isInside = (inner: Span, outer: Span): boolean => inner.at > outer.at && inner.at < outer.end;
