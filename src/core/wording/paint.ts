export type Colour = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "magenta" | "cyan";

/** Colours text where the surface shows colour. Any other control character in a result is escaped. */
export type Paint = (colour: Colour, text: string) => string;

export const unpainted: Paint = (_, text) => text;
