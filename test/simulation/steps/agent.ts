// The hooks of a coding agent. A session that is started again without its end is never heard of again.
import { Agent } from "../../support/agents.ts";
import { ensure } from "../guarantees/breach.ts";
import { tokenWith } from "../model/words.ts";

/** `says` is the word that the next machine should be told. It is null for words that must not be. */
function send(simulation, actor, moment, { changes, says } = {}) {
  const { open } = simulation.model.sessions;
  if (moment === "start") open.set(actor, `session-${simulation.steps.length}`);
  const session = open.get(actor);
  if (!session) return;
  const agent = new Agent("claude-code", actor.machine, session);
  const at = moment === "pause" ? "stop" : moment;
  const words = agent.arguments(at).split(" ");
  if (moment === "pause") words[words.length - 1] = moment;
  if (moment === "end") open.delete(actor);
  const input = agent.payload(at, changes);
  const isSetUp = simulation.model.wishes[actor.device].isSetUp;
  const about = { input, by: "hook", moment, session, says };
  const { status } = simulation.command(actor, isSetUp ? [...words, "--if-set-up"] : words, about);
  // A team's hook often fires as well. The model is not told, so whatever it did would show in the next checks.
  if (isSetUp && status === 0 && simulation.steps.length % 2 === 0) {
    const { stdout, stderr } = actor.majordomus(words, { input });
    ensure(stdout + stderr === "", "crash", `the second hook of one event said: ${stdout}${stderr}`);
  }
}

/** A hook that is given a sentence. `word` is the kind of its word, and `changes` puts it into the payload. */
const saying = (moment, kind, changes) => (simulation, actor, holds) => {
  const word = simulation.newWord(actor, kind);
  const secret = holds === "secret" ? ` with ${tokenWith(simulation.newWord(actor, "s"))}` : "";
  const text = `Rewrite the parser for ${word}${secret}`;
  send(simulation, actor, moment, { changes: changes(text, simulation, actor), says: secret ? null : word });
};

const HOOKS = {
  prompt: saying("prompt", "q", (prompt) => ({ prompt })),
  continue: (simulation, actor) => send(simulation, actor, "prompt", { changes: { prompt: "continue" } }),
  plan: saying("tool", "q", (plan) => ({ tool_name: "ExitPlanMode", tool_input: { plan }, tool_response: { plan } })),
  reply: saying("stop", "q", (last_assistant_message) => ({ last_assistant_message })),
  todos: saying("tool", "n", (content, simulation, actor) => {
    const todos = [{ content: simulation.newWord(actor, "n"), status: "completed" }, { content, status: "pending" }];
    return { tool_name: "TodoWrite", tool_input: { todos } };
  }),
  pause: (simulation, actor) =>
    send(simulation, actor, "pause", { changes: { hook_event_name: "StopFailure", error: "rate_limit" } }),
};

export const AGENT_STEPS = {
  /**
   * `moment` is `start`, `continue`, `tool`, `stop`, `compact`, `pause` or `end`. Or it is one with words, which may
   * hold a `secret`: `prompt`, `plan`, `todos` or `reply`.
   */
  agent(simulation, actor, moment, holds) {
    if (moment in HOOKS) HOOKS[moment](simulation, actor, holds);
    else send(simulation, actor, moment);
  },
};
