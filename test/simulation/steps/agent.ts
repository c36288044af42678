// The hooks of a coding agent. A session that is started again without its end was killed.
import { Agent } from "../../support/agents.ts";

const sessions = new WeakMap();

function send(simulation, actor, moment, changes, event) {
  if (moment === "start") sessions.set(actor, `session-${simulation.steps.length}`);
  if (!sessions.has(actor)) return;
  const agent = new Agent("claude-code", actor.machine, sessions.get(actor));
  const words = agent.arguments(moment).split(" ");
  if (moment === "end") sessions.delete(actor);
  simulation.command(actor, event ? words.with(-1, event) : words, {
    input: agent.payload(moment, changes),
    by: "hook",
  });
}

const HOOKS = {
  todos(simulation, actor) {
    const todos = ["completed", "pending"].map((status) => ({ content: simulation.newWord(actor, "n"), status }));
    send(simulation, actor, "tool", { tool_name: "TodoWrite", tool_input: { todos } });
  },
  pause: (simulation, actor) =>
    send(simulation, actor, "stop", { hook_event_name: "StopFailure", error: "rate_limit" }, "pause"),
};

export const AGENT_STEPS = {
  /** `moment` is `start`, `prompt`, `tool`, `todos`, `stop`, `compact`, `pause` or `end`. */
  agent: (simulation, actor, moment) => (HOOKS[moment] ?? send)(simulation, actor, moment),
};
