import * as v from "valibot";
import { SetUp } from "../core/results/setup.ts";
import { describeSetUp } from "../core/wording/setup.ts";
import type { Terminal } from "../host/terminal.ts";
import { PROVIDER_NAMES } from "../providers/index.ts";
import { type Questions, setUp } from "../workflows/setup/set-up.ts";
import { Label, ProviderNames } from "./inputs.ts";
import { defineOperation, described, flag } from "./operation.ts";

const Yes = v.pipe(v.string(), v.regex(/^(y|yes|n|no)$/i), v.transform((word) => /^y/i.test(word)));

/** Asks until the answer fits. Undefined for a bare Enter. */
async function answer<T>(
  terminal: Terminal,
  question: string,
  read: (typed: string) => v.SafeParseResult<v.GenericSchema<unknown, T>>,
  rule: string,
): Promise<T | undefined> {
  for (;;) {
    const typed = (await terminal.ask(question)).trim();
    if (typed === "") return undefined;
    const parsed = read(typed);
    if (parsed.success) return parsed.output;
    terminal.notice(rule);
  }
}

const questionsOn = (terminal: Terminal): Questions => ({
  label: () =>
    answer(
      terminal,
      "A name for this machine, such as laptop. Every record shows it (Enter for none): ",
      (typed) => v.safeParse(Label, typed),
      "That is too long for a name.",
    ),
  providers: () =>
    answer(
      terminal,
      `No coding agent was found. Which do you use? ${PROVIDER_NAMES.join(", ")} (Enter for none): `,
      (typed) => v.safeParse(ProviderNames, typed.toLowerCase().split(/[\s,]+/)),
      "Type names from that list.",
    ),
  private: (remote) =>
    answer(
      terminal,
      `Encrypt handovers, so that only your paired devices can read them on ${remote}? [y/N] `,
      (typed) => v.safeParse(Yes, typed),
      "Type y or n.",
    ),
  handsOff: (remote) =>
    answer(
      terminal,
      `Hands-off: send handovers to ${remote}, encrypted, and resume yours, without asking? [y/N] `,
      (typed) => v.safeParse(Yes, typed),
      "Type y or n.",
    ),
});

export default defineOperation({
  command: "setup",
  summary: "Set up this machine in this clone: its key, its name and the hooks of your coding agents",
  details: "On a terminal it asks for what the flags leave open. It leaves nothing to commit, unless an agent keeps "
    + "its hooks in a file that is already committed. Running it again is safe, and turns nothing off: "
    + "capture uninstall does that.",
  example: "majordomus setup --hands-off --provider claude-code --label laptop",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    hands_off: flag(
      "Sync in the background, encrypted, ask for a handover before the window fills, and resume at a start",
    ),
    private: flag("Encrypt every handover to this device and those paired with it"),
    provider: v.optional(described(ProviderNames, "An agent to set up, instead of those found in use", "NAME")),
    label: v.optional(described(Label, "This machine's name, which every record shows", "NAME")),
  }),
  output: SetUp,
  run: (input, env) => setUp(env, input, env.terminal.interactive ? questionsOn(env.terminal) : undefined),
  text: describeSetUp,
});
