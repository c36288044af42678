// Model-labelled: no line of these files holds a credential or a machine's path, and none may be refused.
import { readFileSync } from "node:fs";
import { absolute, drawing } from "./drawing.ts";

/** `«hex40»` in a line stands for that many drawn characters, as in a commit id. */
export function ordinary(file = "ordinary.txt", seed = 1) {
  const draw = drawing(seed);
  return readFileSync(new URL(file, import.meta.url), "utf8").trimEnd().split("\n")
    .map((line) => line.replace(/«(base64|[a-z]+)_?(\d*)»/g, (_, alphabet, length) => draw[alphabet](Number(length))));
}

/** A developer's machine, whose harmless variables have alarming names. */
export const SURROUNDINGS = {
  paths: [absolute("home", "dev"), absolute("home", "dev", "shop")],
  variables: {
    GIT_AUTHOR_NAME: "Release Automation",
    DB_AUTH_MODE: "required",
    PROXY_AUTH: "disabled",
    NEXTAUTH_URL: "http://localhost:3000",
    POSTGRES_PASSWORD: "postgres",
    MAX_TOKENS: "4096",
  },
};
