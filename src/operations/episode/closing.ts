// Ending an episode. The open file goes last, so a kill at any step leaves an episode that the next start finishes.
import { rmSync } from "node:fs";
import { asFailure } from "../../core/failure.ts";
import { textField } from "../../core/local/fields.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import { DETACHED } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { entriesOf, type Episode } from "../../host/state/episodes.ts";
import { appendEntry } from "../../host/state/ledger.ts";
import { authoredIn } from "../../host/state/notes.ts";
import { deriveHandover } from "./derive.ts";
import { type Outcome, writeEnvelope } from "./envelope.ts";
import type { Orderly, Receipt } from "./receipt.ts";

/** Gives the envelope's path. The caller holds the episodes' lock. */
export async function closeEpisode(env: Environment, episode: Episode, outcome: Outcome): Promise<string> {
  const checkout = await env.checkout();
  const closed = [...entriesOf(checkout.state, episode.id)].find(({ event }) => event === "session.closed");
  const session_path = closed ? String(closed.session_path) : await writeEnvelope(env, episode, outcome);
  if (!closed) {
    appendEntry(checkout, env.now(), { event: "session.closed", session: episode.id, outcome, session_path });
  }
  rmSync(checkout.state.writable(episode.file), { force: true });
  return session_path;
}

async function outcomeOf(env: Environment, { id }: Episode, orderly: Orderly | undefined): Promise<Outcome> {
  const checkout = await env.checkout();
  const handedOver = (): boolean =>
    [...entriesOf(checkout.state, id)].some((entry) => authoredIn(checkout, "handover", entry));
  return orderly === true || orderly === "if_handed_over" && handedOver() ? "closed" : "interrupted";
}

export interface Ending {
  policy: Policy;
  orderly?: Orderly;
  /** Takes the reason when no handover is written. */
  receipt: Receipt;
  /** Why none can be derived. */
  hindrance?: string;
}

/** Derives the episode's handover and closes it. Gives the handover's path, when one was written. */
export async function endEpisode(env: Environment, episode: Episode, ending: Ending): Promise<string | undefined> {
  const { policy, receipt } = ending;
  const hindrance = policy.handoverOnEnd ? ending.hindrance : "session.handover_on_end is off";
  let path: string | undefined;
  try {
    path = hindrance ? undefined : (await deriveHandover(env, { episode, policy }))?.path;
    if (!path) receipt.skipped(hindrance ?? "nothing changed since the last handover");
  } catch (error) {
    receipt.failed(asFailure(error).message);
  }
  await closeEpisode(env, episode, await outcomeOf(env, episode, ending.orderly));
  return path;
}

/** Closes an episode that nobody else will. Git shows only the present, so one last seen elsewhere gets no handover. */
export async function recoverEpisode(
  env: Environment,
  episode: Episode,
  reason: string,
  ending: Ending,
): Promise<void> {
  const checkout = await env.checkout();
  const [last] = entriesOf(checkout.state, episode.id);
  const isHere = (last?.branch ?? textField(episode.fields, "branch")) === (checkout.branch ?? DETACHED);
  const hindrance = isHere ? undefined : "the episode was last seen on another branch";
  await endEpisode(env, episode, { ...ending, hindrance });
  appendEntry(checkout, env.now(), { event: "session.recovered", session: episode.id, session_id: episode.id, reason });
}
