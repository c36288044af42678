// What belongs to this machine: its paths, and the credentials in its environment.
import type { Shape } from "../record/portability.ts";
import { byteLength, clip, oneLine } from "../text.ts";
import { isCommonWord } from "./values.ts";

export interface Surroundings {
  variables: Record<string, string | undefined>;
  /** This user's home and checkout paths. */
  paths: string[];
}

const literally = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

const SECRET_NAME = /TOKEN|SECRET|PASSW(?:OR)?D|API_?KEY|(?:PRIVATE|ACCESS|DEVICE)_KEY|CREDENTIAL|AUTH(?!OR(?!IZ))/i;

/** A server's bare address, as in `NEXTAUTH_URL`. */
const ORIGIN = /^https?:\/\/[\w.-]+(?::\d+)?\/?$/;

/** The variables whose values must not be published. Each name is cut to one short line, for messages. */
export function guardedValues(variables: Surroundings["variables"]): { name: string; value: string }[] {
  return Object.entries(variables).filter(([name]) => SECRET_NAME.test(name))
    .map(([name, value = ""]) => ({ name: clip(oneLine(name), 64), value: value.trim() }))
    .filter(({ value }) => byteLength(value) >= 8 && !isCommonWord(value) && !ORIGIN.test(value));
}

const pathShape = (what: string, pattern: RegExp): Shape => ({ code: "nonportable_field", what, pattern });

export function ownPathShapes({ paths }: Surroundings): Shape[] {
  return paths.flatMap((path) => {
    const segments = path.split(/[\\/]/).filter(Boolean).map(literally);
    if (segments.length === 0) return [];
    const onWindows = /^[A-Za-z]:/.test(path);
    // A short path such as /app also ends many relative ones, so it counts only where a word starts.
    const start = segments.length > 1
      ? String.raw`(?<![\w.\])}~]|[\w\])]/)|(?<= -[A-Z])`
      : "(?<=^|[\\s\"'`=:([<,;]|file://)";
    const spelled = onWindows ? segments.join(String.raw`[\\/]{1,2}`) : `/${segments.join("/")}`;
    const pattern = new RegExp(`(?:${start})${spelled}(?![\\w-]|\\.\\w)`, onWindows ? "gi" : "g");
    return pathShape("this machine's own home or checkout path", pattern);
  });
}

/** A user's name in a profile path, as against `<name>`, `%USERNAME%` and the profiles that every machine has. */
const SOMEONE = String
  .raw`(?!(?:Public|Default|All Users|you|me|name|user(?:name)?)\b(?![.-]))[\w\xc0-\u1fff\u3040-\ud7ff]`;

/** Paths in anyone's home folder, in the spellings that the record format's own rules miss. */
export const PROFILE_SHAPES: readonly Shape[] = [
  pathShape(
    "a Windows profile path",
    new RegExp(
      String.raw`(?<![\w.-])(?:[A-Za-z]:[\\/]{1,2}[Uu]sers|(?:/mnt|/cygdrive)?/[a-z]/Users)[\\/]{1,2}${SOMEONE}`,
      "g",
    ),
  ),
  pathShape("a path in a home directory", /\\wsl(?:\$|\.localhost)\\{1,2}[\w.-]{1,40}\\{1,2}home\\/g),
  pathShape("a path in a home directory", /(?<=(?:^|\s)(?:\*{1,2}|[|>{“‘]))\/(?:home|Users|root)\/\w/g),
  pathShape("a path in a home directory", /(?<![\w.\])}-])\/(?:var|usr|export)\/home\/\w/g),
];
