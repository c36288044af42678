// How a piece of work stands, in the server's words, with the server's choices.
import { describeHandedOver } from "../../core/standing/others.ts";
import type { Choice, Standing } from "../../core/standing/standing.ts";
import type { Shown, Status } from "./api.ts";
import { type Child, command, element, type Tone } from "./dom.ts";

const TONES: Partial<Record<Standing["state"], Tone>> = { waiting: "accent", forked: "warn", untrusted: "bad" };

const recordLink = (record: string, text: string): HTMLElement => element("a", { href: `#${record}` }, text);

function choiceItem({ says, command: text, record }: Choice, open: string): HTMLElement {
  const isElsewhere = record !== undefined && !open.startsWith(record);
  // The link is drawn beside the words, but comes after the command for the Tab key.
  const link = isElsewhere && recordLink(record, "Read it");
  return element("div", { class: "choice", "data-key": text }, element("p", "", says), command(text), link);
}

export function standingSection(standing: Standing, { apart, handed }: Shown["record"], status: Status): Child {
  const { record, branch, state, headline, about_code, continued_by, choices } = standing;
  const isApart = apart && !handed?.to_me && state === "waiting";
  const handed_over = status.standing.handed_over?.filter((one) => one.record === record);
  return element(
    "section",
    `standing ${!isApart && TONES[state] || "plain"}`,
    element("h3", "", headline),
    describeHandedOver({ ...status.standing, handed_over }, branch).map((sentence) => element("p", "", sentence)),
    about_code && element("p", "", about_code),
    continued_by && element("p", "", recordLink(continued_by, "Read the newest handover")),
    choices.length > 1 && element("p", "choose", "Choose one"),
    choices.map((choice) => choiceItem(choice, record)),
  );
}
