// What a person is told of an install or a set-up.
import { providerNamed } from "../../agents/index.ts";
import { lines, oneLine, type Paint } from "../../core/text.ts";
import type { SettingsChange } from "../../host/settings/planned-changes.ts";
import { nameOf } from "../people/pair.ts";
import type { WiredAgent } from "./install.ts";
import type { SetUp } from "./set-up.ts";

const VERBS = { created: "create", updated: "update", removed: "remove" };

export function describeChanges(changes: SettingsChange[], dryRun: boolean, paint: Paint): string[] {
  const width = Math.max(...changes.map(({ target }) => target.length));
  return changes.map(({ target, action, what }) => {
    const verb = paint(action === "removed" ? "yellow" : "green", dryRun ? `would ${VERBS[action]}` : action);
    return `${verb}  ${target.padEnd(width)}  ${paint("dim", what.join("; "))}`;
  });
}

export function installAdvice({ provider, hooks, mcp }: WiredAgent): string {
  const { title, approval, wiring } = providerNamed(provider);
  const left = (file: string, what: string): string =>
    `${file} is committed, so --local leaves ${what} out. Install without --local to change it.`;
  if (!hooks) return `${title}: ${left(wiring.localFile ?? wiring.file, "the hooks")}`;
  return `${title}: ${approval}${mcp ? "" : ` ${left(wiring.serverFile, "the MCP server")}`}`;
}

function destination({ remote, url, auto_sync, private: isPrivate }: SetUp): string {
  if (remote === undefined) {
    return "This clone has no remote for records, so they stay here. Run git remote add origin URL.";
  }
  const when = auto_sync ? "in the background" : "when you run majordomus leave, and not before";
  const readers = isPrivate
    ? "They are encrypted: only this device and those paired with it can read them."
    : "Anyone who can read that remote can read them, unless you run majordomus setup --private.";
  return `Handovers go to ${remote} (${oneLine(url ?? "")}) ${when}. ${readers}`;
}

function codeLine({ sends_code, takes_code, unset_carry, quotes }: SetUp): string {
  if (takes_code) {
    return "Uncommitted files and unpushed commits go too, encrypted, and a start takes them if that overwrites nothing. --no-carry stops that.";
  }
  const remedy = `run ${unset_carry ? `${unset_carry}, then ` : ""}majordomus setup --hands-off${
    quotes ? "" : " --no-quotes"
  }.`;
  if (sends_code) {
    return `Code goes too, encrypted, but no start takes it, as majordomus.autoCarry is false. To change that, ${remedy}`;
  }
  return `No code is sent or taken, as majordomus.${
    unset_carry ? "carry" : "autoCarry"
  } is false. To change that, ${remedy}`;
}

const quotesLine = ({ quotes }: SetUp): string =>
  quotes
    ? "Quotations of your requests, an approved plan and the agent's last reply go encrypted to your own devices. --no-quotes stops that."
    : "No quotations are kept, as majordomus.quotes is false. To change that, run git config majordomus.quotes true.";

function handsOff(result: SetUp): string[] {
  const { hands_off, remote, agents } = result;
  if (!hands_off) {
    return remote ? ["To have them sent and resumed without a command, run majordomus setup --hands-off."] : [];
  }
  const unasked = agents.filter(({ can_be_asked }) => !can_be_asked).map(({ title }) => title);
  return [
    "Hands-off is on: a session starts with the work that a paired device left, and its agent is asked for a handover before its window fills.",
    codeLine(result),
    quotesLine(result),
    "Pushes in the background skip your pre-push hook.",
    ...unasked.length > 0
      ? [`${unasked.join(" and ")} cannot be asked, so a handover is derived from git instead.`]
      : [],
  ];
}

function agentSteps({ agents, committed_hooks }: SetUp): string[] {
  if (agents.length === 0) {
    return ["No coding agent was found, so no hooks were installed. Name yours: majordomus setup --provider NAME."];
  }
  return agents.map(({ provider, title, approval, mcp }) =>
    [
      `${title}: ${approval}`,
      committed_hooks.includes(provider) && "Its hooks went into a file that is committed, so commit that change.",
      !mcp && "Its list of MCP servers is committed, and was left alone: majordomus capture install adds ours.",
    ].filter(Boolean).join(" ")
  );
}

function setupCommandLine({ hands_off, sends_code, quotes, private: isPrivate }: SetUp): string {
  if (hands_off) return `majordomus setup --hands-off${sends_code ? "" : " --no-carry"}${quotes ? "" : " --no-quotes"}`;
  return isPrivate ? "majordomus setup --private" : "majordomus setup";
}

export function describeSetUp(result: SetUp, paint: Paint): string {
  const { changes, device, code, pairs } = result;
  const otherMachine = pairs.length > 0 ? "a machine that is not set up yet" : "your other machine";
  const names = pairs.map(nameOf).join(", ");
  return lines(
    changes.length > 0 ? describeChanges(changes, false, paint) : "Nothing to change.",
    "",
    `This device is ${nameOf(device)}${names && `, paired with ${names}`}.`,
    destination(result),
    handsOff(result),
    "",
    agentSteps(result),
    result.agents.length > result.committed_hooks.length
      && "Hooks that are not committed stay in this worktree. In a new one, run majordomus setup again.",
    "",
    `On ${otherMachine}, in its clone of this repository, run:`,
    `  ${paint("bold", setupCommandLine(result))}`,
    `  ${paint("bold", `majordomus pair ${code}`)}`,
    "That prints one more command, to run here.",
  );
}
