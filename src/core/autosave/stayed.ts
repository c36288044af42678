// Names what could not go with a record, in the same words on the machine that has it and on the others.
import { cited } from "../briefing/phrases.ts";
import type { Stayed } from "../codec/private-members.ts";
import { count, firstOf } from "../text.ts";

const OF_FILE: Record<Stayed["why"], string> = {
  secret: "looks like it holds a secret",
  too_large: "over the limit",
  unreadable: "cannot be read",
  refused: "refused",
};

function name({ what, why, path, files }: Stayed): string {
  if (what === "words") return "the newest words, or some of them (they look like they hold a secret)";
  if (what === "code") return "all new code (the remote refuses it)";
  if (what === "commits") {
    return `all new code (${
      why === "secret" ? "an unpushed commit looks like it holds a secret" : "the unpushed commits are over the limit"
    })`;
  }
  const amount = files === undefined ? "" : count(files, "file");
  return `${path === undefined ? amount : [cited(path), amount].filter(Boolean).join(", ")} (${OF_FILE[why]})`;
}

/** `place` is the machine that has it. */
export const describeStayed = (stayed: Stayed[], place: string): string =>
  `This could not be sent, and is only on ${place}: ${firstOf(stayed.map(name), 6).join("; ")}.`;
