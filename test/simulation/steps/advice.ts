// Reading what the product says, and doing as it advises.
import { ensure } from "../guarantees/breach.ts";
import { standingsIn } from "../guarantees/tells-the-truth.ts";
import { commandsIn } from "../shell.ts";

/** The commands that each surface offers. `output` is whatever the actor's last command or hook has just printed. */
const SURFACES = {
  status: (simulation, actor) => simulation.ask(actor, "status").next,
  briefing: (simulation, actor) => commandsIn(simulation.ask(actor, "context").text),
  plan: (simulation, actor) => simulation.ask(actor, "continuity", "plan").actions,
  page: (simulation, actor) =>
    standingsIn(simulation.ask(actor, "continuity", "status").standing).flatMap(({ choices }) => choices)
      .map(({ command }) => command),
  handed: (simulation, actor) =>
    simulation.ask(actor, "status").standing.handed_to_me?.flatMap(({ choices }) => choices)
      .map(({ command }) => command) ?? [],
  older: (simulation, actor) => simulation.ask(actor, "status").standing.older?.map(({ command }) => command) ?? [],
  output: ({ lastAct }, actor) => lastAct?.actor === actor ? commandsIn(lastAct.text ?? "") : [],
};

const MOST_FOLLOWED = 6;

export const ADVICE_STEPS = {
  look: (simulation, actor) => simulation.truth.compareSurfaces(actor),
  /** Pastes the command of that number, or the last if there are fewer. */
  paste(simulation, actor, surface, number) {
    const lines = SURFACES[surface](simulation, actor);
    if (lines.length > 0) simulation.advice.paste(actor, lines[number - 1] ?? lines.at(-1));
  },
  /** Pastes the first command that `status` gives, again and again, until it gives none. */
  follow(simulation, first) {
    const seen = [];
    for (let actor = first; actor && seen.length < MOST_FOLLOWED;) {
      const [line] = SURFACES.status(simulation, actor);
      // This one only looks.
      if (!line || line === "git status") return;
      const advice = `${line}, on ${simulation.checkoutOf(actor).branch}`;
      ensure(!seen.includes(advice), "advice goes round", [...seen, advice].join("; "));
      seen.push(advice);
      actor = simulation.advice.paste(actor, line);
    }
  },
};
