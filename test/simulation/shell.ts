// Finds the commands in what the product prints, and reads them as a POSIX shell would.
import process from "node:process";
import { BUNDLE } from "../support/world.ts";

/** A hook names the program by its path, since it is not installed here. */
const BY_PATH = new RegExp(`'?${process.execPath}'? '?${BUNDLE}'?|~/\\S+/bin/majordomus`, "g");

/** A command has an indented line to itself. One with blanks to fill in cannot be pasted. */
export const commandsIn = (text) =>
  [...text.replace(BY_PATH, "majordomus").matchAll(/^ +((?:majordomus|git|cd) .*)$/gm)].map(([, line]) => line)
    .filter((line) => !line.includes("\"...\""));

const WORD = /(?:[\w@%+=:,./-]|'[^']*'|\\')+/g;

/** The words of each command of a line whose commands are joined by `&&`. */
export function parseLine(line) {
  return line.split(" && ").map((command) => {
    if (command.replace(WORD, "").trim()) throw new Error(`This needs a real shell: ${line}`);
    return command.match(WORD).map((word) => word.replace(/'([^']*)'|\\(')/g, "$1$2"));
  });
}
