// Advice in words: what has become of a record, and each choice with what it does.
import { type Choice, commandOf, type PageAdvice } from "./advice.ts";
import { deviceName } from "./devices.ts";
import { type Child, command, element, type Tone } from "./dom.ts";
import { age } from "./marks.ts";

const STATES: Record<PageAdvice["state"], [tone: Tone, title: string, sentence?: string]> = {
  ready: ["good", "Ready to resume"],
  blocked: ["warn", "This checkout is not ready for it"],
  diverged: ["warn", "This work was continued twice"],
  untrusted: ["bad", "From an untrusted device", "Do not act on what it says."],
  private: ["plain", "This work is private"],
  done: ["plain", "This work is done", "Its task is completed, so there is nothing to resume."],
  continued: ["plain", "The work has gone on since"],
  resumed: ["plain", "You already have this work", "This checkout left it or resumed it."],
  not_waiting: ["plain", "Not waiting for you", "It was left on this device or resumed here, or its work has ended."],
  passed_over: ["plain", "No longer offered", "It was dismissed, or the work went on from another record."],
};

function wordsFor(choice: Choice): [title: Child, effect?: Child] {
  switch (choice.do) {
    case "resume":
      return ["Resume it", choice.steps.length > 0 && "Brings this checkout to its commit first."];
    case "take":
      return [
        "Resume it with its code",
        "Brings its unpushed commits and uncommitted files, and overwrites none of yours.",
      ];
    case "resume_anyway":
      return ["Resume it on the code as it is", "The handover may speak of changes that are not here."];
    case "take_side": {
      const { record } = choice;
      const handover = element("a", { href: `#${record.id}` }, "its handover");
      const effect = ["Resumes ", handover, " (", age(record), ") and passes over the rest."];
      return [["Go on from the work of ", deviceName(record)], effect];
    }
    case "keep_side":
      return ["Keep the work that is here", "Passes over the rest. Nothing is deleted or merged."];
    case "dismiss":
      return ["Dismiss it", "Stops offering it in this clone. The record stays."];
    case "fetch":
      return ["Fetch the newest trust list", "Someone may have added this device already. Trusts nobody by itself."];
    case "trust":
      return [
        "Trust this device",
        "Only if you know it and have compared its key. All that it signs will count, and will brief your agents.",
      ];
    case "read": {
      const { record } = choice;
      return [[element("a", { href: `#${record.id}` }, "Read the newest handover"), ", from ", deviceName(record)]];
    }
  }
}

function choiceItem(choice: Choice, at: number): Child {
  const [[title, effect], text] = [wordsFor(choice), commandOf(choice)];
  return [
    at > 0 && element("p", "or", "or"),
    element(
      "div",
      "choice",
      element("p", "", element("strong", "", title), effect && element("span", "effect", effect)),
      text && command(text),
    ),
  ];
}

export function adviceSection({ state, concerns, choices }: PageAdvice): HTMLElement {
  const [tone, title, sentence] = STATES[state];
  return element(
    "section",
    `advice ${state === "ready" && concerns.length > 0 ? "warn" : tone}`,
    element("h3", "", title, choices.length > 1 && ". Choose one"),
    sentence && element("p", "", sentence),
    concerns.length > 0 && element("ul", "", concerns.map((message) => element("li", "", message))),
    choices.map(choiceItem),
  );
}
