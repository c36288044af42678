// The commands that a person types. A step passes its flags on, and makes up the text.
import { introductions } from "../cast.ts";

/** A story cannot know ids, so `@desktop` is the desktop's newest record here, and `@desktop~1` the one before. */
function withIds(simulation, actor, flags) {
  const { records, now } = simulation.model;
  const held = [...records.values()].filter(({ id }) => now.clones[actor.device].records.has(id)).reverse();
  return flags.map((flag) => {
    const [, device, back = 0] = /^@(\w+)(?:~(\d+))?$/.exec(flag) ?? [];
    return device ? held.filter((record) => record.device === device)[back]?.id : flag;
  });
}

/** `text` gives the command's own words, and takes a function that makes a note. */
const typing = (text) => (simulation, actor, ...flags) => {
  const words = [...text(() => simulation.newWord(actor, "n")), ...withIds(simulation, actor, flags)];
  const excluded = flags.includes("--exclude") && flags[flags.indexOf("--exclude") + 1];
  if (excluded && !simulation.checkoutOf(actor).changed.includes(excluded)) return;
  if (!words.includes(undefined)) simulation.command(actor, words);
};

const sections = (note) => ["--objective", note(), "--state", note(), "--next", note()];

export const COMMAND_STEPS = {
  leave: typing((note) => ["leave", ...sections(note)]),
  /** Keeps the Objective. */
  "leave-update": typing((note) => ["leave", "--state", note(), "--next", note()]),
  /** Sends the handover that was last written. */
  "leave-again": typing(() => ["leave"]),
  arrive: typing(() => ["arrive"]),
  done: typing((note) => ["done", note()]),
  /** Ends the work of the branch that follows on the line. */
  "done-branch": typing((note) => ["done", note(), "--branch"]),
  sync: typing(() => ["sync"]),
  setup: typing(() => ["setup", "--provider", "claude-code"]),
  handover: typing((note) => ["handover", ...sections(note)]),
  checkpoint: typing((note) => ["checkpoint", "--body", note()]),
  task: typing((note) => ["start", note()]),
  decide: typing((note) => ["decision", "add", note(), "--why", note()]),
  ask: typing((note) => ["question", "add", note()]),
  answer: typing((note) => ["question", "resolve", "--answer", note()]),
  dismiss: typing(() => ["continuity", "dismiss"]),
  withdraw: typing(() => ["continuity", "withdraw"]),
  "carry-always"(simulation, actor) {
    simulation.model.wishes[actor.device].settings.carry = true;
    simulation.byHand(actor, () => actor.git("config", "majordomus.carry", "true"));
  },
  pair(simulation, actor, other) {
    simulation.model.pairs[actor.device].add(other);
    simulation.model.everPaired.add(`${actor.device} ${other}`);
    simulation.command(actor, ["pair", introductions[other].code]);
  },
  unpair(simulation, actor, other) {
    if (simulation.model.pairs[actor.device].delete(other)) simulation.command(actor, ["pair", "--remove", other]);
  },
};
