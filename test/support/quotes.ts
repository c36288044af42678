// Sessions in a clone that keeps quotations.
import { Agent } from "./agents.ts";
import { devices } from "./private.ts";

export function keepQuotes(machine) {
  for (const setting of ["autoSync", "quotes"]) machine.git("config", `majordomus.${setting}`, "true");
  return machine;
}

/** Two paired devices that keep quotations, in a private clone each, and any others that are not paired. */
export function quotingDevices(...others) {
  const [world, laptop, desktop, ...rest] = devices(2, "laptop", "desktop", ...others);
  for (const machine of [laptop, desktop]) keepQuotes(machine).git("config", "majordomus.private", "true");
  return [world, laptop, desktop, ...rest];
}

/** Its hooks start no sync, as in a sandbox, so that only the test's own commands send anything. */
export class Talker extends Agent {
  send(at, changes, options = {}) {
    return super.send(at, changes, { ...options, env: { CODEX_SANDBOX_NETWORK_DISABLED: "1", ...options.env } });
  }

  ask(prompt, options?) {
    this.send("prompt", { prompt }, options);
  }

  answer(last_assistant_message, options?) {
    this.send("stop", { last_assistant_message }, options);
  }

  turn(prompt, reply, options?) {
    this.ask(prompt, options);
    this.answer(reply, options);
  }
}

let sessions = 0;

export function startSession(machine, name = "claude-code") {
  const agent = new Talker(name, machine, `session-${++sessions}`);
  return Object.assign(agent, { briefing: agent.send("start") });
}

export const textsOf = (quotes = []) =>
  Object.fromEntries(quotes.map(({ kind, text, left_out }) => [kind, text ?? left_out]));

/** By kind, the quotations that `status` shows, or why one is left out. */
export const quotesOn = (machine) => textsOf(machine.json("status").quotes);
