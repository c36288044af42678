// What a person does with an editor and git.
import { rmSync } from "node:fs";
import { tokenWith } from "../model/words.ts";

/** A step that runs git commands until one fails. `commands` gets what the step gets. */
const running = (commands, options) => (simulation, actor, ...args) =>
  simulation.byHand(actor, () =>
    commands(simulation, actor, ...args).every((words) => {
      const { status, stderr } = actor.git(...words);
      if (status !== 0) simulation.transcript.push(`git ${words.join(" ")}: ${stderr.split("\n")[0]}`);
      return status === 0;
    }), options);

const DISCARDS = { discards: true };

const commit = (simulation, actor, ...flags) => ["commit", "-q", "-m", simulation.newWord(actor, "c"), ...flags];

export const GIT_STEPS = {
  /** Adds a line at the `top` or the end of a file, which may be new. */
  edit(simulation, actor, path, place) {
    const [line, text = ""] = [`${simulation.newWord(actor, "e")}\n`, simulation.checkoutOf(actor).files.get(path)];
    simulation.transcript.push(line.trim());
    simulation.byHand(actor, () => actor.machine.write(path, place === "top" ? line + text : text + line));
  },
  /** Adds a line that looks like a credential. */
  secret(simulation, actor, path) {
    const text = simulation.checkoutOf(actor).files.get(path) ?? "";
    simulation.byHand(actor, () => actor.machine.write(path, `${text}${tokenWith(simulation.newWord(actor, "s"))}\n`));
  },
  /** Takes such lines out of every file. */
  "remove-secrets": (simulation, actor) =>
    simulation.byHand(actor, () => {
      for (const [path, text] of simulation.checkoutOf(actor).files) {
        if (text.includes("zqs")) actor.machine.write(path, text.replace(/^.*zqs.*\n/gm, ""));
      }
    }),
  delete: (simulation, actor, path) =>
    simulation.byHand(actor, () => rmSync(actor.machine.path(path), { force: true }), DISCARDS),
  move: running((_, __, from, to) => [["mv", from, to]]),
  restore: running((_, __, path) => [["restore", "--staged", "--worktree", path]], DISCARDS),
  reset: running(() => [["reset", "-q", "--hard"]], DISCARDS),
  stage: running((_, __, path = ".") => [["add", path]], DISCARDS),
  /** Commits everything, or only what is `staged`. */
  commit: running(
    (simulation, actor, what) => [...what === "staged" ? [] : [["add", "-A"]], commit(simulation, actor)],
    DISCARDS,
  ),
  /** The first commit gives the repository its identity, so this step and the next two leave it alone. */
  amend: running(
    (simulation, actor) => [["rev-parse", "-q", "--verify", "HEAD~"], commit(simulation, actor, "--amend", "-a")],
    DISCARDS,
  ),
  /** Makes one commit of the last two. */
  squash: running((simulation, actor) => [["reset", "-q", "--soft", "HEAD~2"], commit(simulation, actor)], DISCARDS),
  /** Drops the last commit. */
  drop: running(() => [["reset", "-q", "--keep", "HEAD~"]], DISCARDS),
  stash: running((_, __, ...flags) => [["stash", "-q", ...flags]]),
  unstash: running(() => [["stash", "pop", "-q"]]),
  branch: running((_, __, name) => [["switch", "-q", "-c", name]]),
  switch: running((_, __, name) => [["switch", "-q", name]], DISCARDS),
  detach: running(() => [["switch", "-q", "--detach"]]),
  rename: running((_, __, name) => [["branch", "-m", name]]),
  "delete-branch": running((_, __, name) => [["branch", "-q", "-D", name]], DISCARDS),
  push: running((_, __, ...flags) => [["push", "-q", "-u", ...flags, "origin", "HEAD"]]),
  fetch: running((_, __, ...flags) => [["fetch", "-q", ...flags, "origin"]]),
  pull: running(() => [["pull", "-q", "--no-rebase"]]),
  merge: running((_, __, name) => [["merge", "-q", name]]),
  rebase: running((_, __, name) => [["rebase", "-q", name]], DISCARDS),
  /** Keeps both sides of each conflict, and lets a stopped merge or rebase go on. */
  resolve: running((simulation, actor) => {
    const { files, stopped } = simulation.checkoutOf(actor);
    for (const [path, text] of files) actor.machine.write(path, text.replace(/^([<=>|])\1{6}.*\n/gm, ""));
    return [["add", "-A"], ...stopped ? [[stopped, "--continue"]] : []];
  }, DISCARDS),
};
