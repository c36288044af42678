// A piece of work with a part in each kind of state, and the worktrees that it is done in.
import * as assert from "uvu/assert";
import { holds } from "../support/episodes.ts";
import { leave } from "../support/journey.ts";
import { body } from "../support/world.ts";

export function worktree(dev, name, ...args) {
  dev.git("worktree", "add", "-q", `../${name}`, ...args);
  return dev.at(dev.path("..", name));
}

/** Gives the record that it published. */
export function work(dev) {
  for (const line of ["start Rounding", "decision add Cents --why Exact", "question add Refunds?"]) dev.json(line);
  return leave(dev, "Half done.");
}

export function findsWork(dev, record) {
  holds(dev.run("context").stdout, "> Write its tests.", "> Rounding", "Cents", "> Refunds?", "(exact, ");
  const next = dev.json("leave", { input: body("All done.") }).publish.record;
  assert.equal([next.parent, next.task], [record, "Rounding"]);
  assert.is(dev.json("decision list").decisions.filter(({ title }) => title === "Cents").length, 1);
}
