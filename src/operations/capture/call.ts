// One run of a hook: who called, from where, and for what.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Failure } from "../../core/failure.ts";
import { plainLines } from "../../core/text.ts";
import { createEnvironment, type Environment } from "../../host/environment.ts";
import { StateDirectory } from "../../host/state/directory.ts";
import { sender } from "../../providers/index.ts";
import type { Delivery, Payload, Provider } from "../../providers/provider.ts";

/** A payload after a tool holds the tool's whole result. */
const MOST_BYTES = 32 * 1024 * 1024;

export interface Call extends Delivery {
  env: Environment;
  provider: Provider;
  top: string;
  /** Names the session in `told.json`. */
  key: string;
  /** The state, unchecked for files that git tracks: good only for finding that there is nothing to do. */
  glance: StateDirectory;
}

export interface Effect {
  context?: string;
  handover?: string;
  checkpoint?: string;
}

export const origin = ({ provider, session }: Call): { provider: string; providerSession?: string } => ({
  provider: provider.name,
  providerSession: session,
});

/** The event matters more than its details, so a payload that cannot be read counts as an empty one. */
async function readPayload({ terminal }: Environment): Promise<Payload> {
  try {
    const payload = JSON.parse(plainLines(terminal.interactive ? "" : await terminal.input(MOST_BYTES)).trim() || "{}");
    if (typeof payload === "object" && payload !== null && !Array.isArray(payload)) return payload;
  } catch {
    // The parser's message would quote the payload.
  }
  terminal.notice("majordomus: the hook's payload is not a JSON object of at most 32 MiB, so it was passed over.");
  return {};
}

async function topOf(env: Environment): Promise<string | undefined> {
  try {
    return (await env.repository()).top;
  } catch (error) {
    if (error instanceof Failure && error.code === "not_a_repository") return undefined;
    throw error;
  }
}

/** These go into the ledger, so only what looks like an id or a keyword is taken. */
const word = (text: string | undefined): string | undefined => /^[^\p{C}]{1,200}$/u.exec(text ?? "")?.[0];

/** Undefined when the agent works outside a checkout, where there is nothing to carry. */
export async function receiveCall(given: Environment, named: Provider): Promise<Call | undefined> {
  const payload = await readPayload(given);
  const provider = sender(named, payload);
  const delivery = provider.read(payload);
  const folder = resolve(given.directory, delivery.folder ?? ".");
  const env = createEnvironment({ ...given, directory: existsSync(folder) ? folder : given.directory });
  const top = await topOf(env);
  if (top === undefined) return undefined;
  const [session, reason] = [delivery.session, delivery.reason].map(word);
  const key = `${provider.name} ${session ?? ""}`;
  return { ...delivery, session, reason, env, provider, top, key, glance: new StateDirectory(top, []) };
}
