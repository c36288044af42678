// The commands that say who is who.
import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { NAME_CHARACTERS } from "../../core/people/statements.ts";
import { listing } from "../../core/record/wording.ts";
import { count, lines, oneLine } from "../../core/text.ts";
import { inRepository } from "../../workspace/open.ts";
import { defineOperation, described } from "../operation.ts";
import { hasFailed } from "../sync/results.ts";
import { nameOf } from "./device.ts";
import { describePairing, pair, Paired } from "./pair.ts";
import { ownPairs, Pair, TeammateView, teammateViews, wholeRoster } from "./pairs.ts";
import { describeRemoval, Removed, unpair } from "./remove.ts";
import { describeSandbox, makeSandbox, SandboxMade } from "./sandbox.ts";

const Name = v.pipe(
  v.string(),
  v.trim(),
  v.normalize(),
  v.regex(/^\P{Cc}+$/u, "must be one line of text"),
  v.check((name) => !/^mj(secret)?1\w{50}/i.test(name), "needs a name, and that is a code"),
  v.maxLength(NAME_CHARACTERS, `must be at most ${NAME_CHARACTERS} characters`),
);

export const pairCommand = defineOperation({
  command: "pair",
  summary: "Print this device's code, or trust a device of yours or a teammate's by its code",
  details: "A pair counts in all your repositories, with no commit, and your other devices learn of it when they sync. "
    + "It goes one way, so pair on both machines. A code holds a public key and a name, and no secret. A key that a "
    + "repository has retired stays refused there, and verify goes by the trust list alone.",
  example: "majordomus pair",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    code: v.optional(described(v.string(), "What majordomus pair printed on the other machine", "CODE")),
    teammate: v.optional(
      described(Name, "The device is a colleague's, whom you call so. They read only what you hand to them", "NAME"),
    ),
  }),
  positional: ["code"],
  takesWords: true,
  output: Paired,
  run: (input, invocation) => pair(invocation, input),
  text: describePairing,
});

export const pairSandboxCommand = defineOperation({
  command: "pair --sandbox",
  summary: "Make a device for a cloud session or a container, and print its value for MAJORDOMUS_DEVICE_KEY",
  details: "It counts as yours in this repository only, and cannot pair or remove devices. Any number of sessions may "
    + "use the value at once. The command syncs, and its exit status is 10 if that fails.",
  example: "majordomus pair --sandbox cloud",
  kind: "command",
  network: true,
  commandLineOnly: true,
  input: v.strictObject({ name: described(Name, "What to call it", "NAME") }),
  positional: ["name"],
  takesWords: true,
  output: SandboxMade,
  run: inRepository(makeSandbox),
  exit: ({ sync }) => hasFailed(sync) ? EXIT.declined : EXIT.done,
  text: describeSandbox,
});

function pairRow({ public_key, label, sandbox, through }: Pair): string {
  const facts = [sandbox && "a sandbox", through && `through ${nameOf({ label: through })}`].filter(Boolean).join(", ");
  return `${public_key}  ${nameOf({ label })}${facts && ` (${facts})`}`;
}

export const pairListCommand = defineOperation({
  command: "pair --list",
  summary: "List your other devices, and your teammates with theirs",
  example: "majordomus pair --list",
  kind: "query",
  commandLineOnly: true,
  input: v.strictObject({}),
  output: v.object({ pairs: v.array(Pair), teammates: v.array(TeammateView) }),
  async run(_, invocation) {
    const roster = await wholeRoster(invocation);
    return { pairs: await ownPairs(roster), teammates: await teammateViews(roster) };
  },
  text: ({ pairs, teammates }) =>
    lines(
      pairs.length > 0
        ? listing(`${count(pairs.length, "paired device")}:`, pairs, pairRow, Infinity)
        : "No device is paired. Run majordomus pair on your other machine, and paste what it prints here.",
      teammates.flatMap(({ name, devices }) => listing(`Teammate ${oneLine(name)}:`, devices, pairRow, Infinity)),
    ),
});

export const pairRemoveCommand = defineOperation({
  command: "pair --remove",
  summary: "Refuse a device or a sandbox from now on, or forget a teammate",
  details: "It holds on your other devices once this one and they have synced. What was paired on a removed device is "
    + "named, and stays only if you say so: on a terminal when asked, or by the command that is printed.",
  example: "majordomus pair --remove laptop",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    device: described(v.string(), "Its name, its code, or the start of its key", "DEVICE"),
  }),
  positional: ["device"],
  takesWords: true,
  output: Removed,
  run: (input, invocation) => unpair(invocation, input),
  text: describeRemoval,
});
