// What a coding agent's start, compaction and end do, whichever agent it is.
// The receipt comes before any guard, and the state of the task gates nothing.
import { asFailure } from "../../core/failure.ts";
import { clip } from "../../core/text.ts";
import type { Checkout } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { changedPaths } from "../../host/git/changes.ts";
import { briefing } from "./briefing.ts";
import { episodeOf, openEpisode, withEpisodes } from "./opening.ts";
import { Reading } from "./reading.ts";
import { type Orderly, Receipt } from "./receipt.ts";

export interface ProviderEvent {
  provider: string;
  event: "start" | "compact" | "end";
  providerSession?: string;
  orderly?: Orderly;
  /** The agent's own word for why, kept on the receipt. */
  reason?: string;
  /** The caller's reason to record the event and do no more. */
  skip?: string;
  /** What the agent types to run this program, where that is not `majordomus`. */
  command?: string;
}

export interface EventResult {
  briefing?: string;
  /** The paths of the records that were derived. */
  handover?: string;
  checkpoint?: string;
}

interface Arrival {
  env: Environment;
  checkout: Checkout;
  event: ProviderEvent;
  receipt: Receipt;
  reading: Reading;
}

/** A checkout that cannot be written to still gets its briefing. */
async function start({ env, checkout, event, receipt, reading }: Arrival): Promise<EventResult> {
  const [changed, policy] = await Promise.all([changedPaths(checkout.git), reading.policy(checkout)]);
  const opened = await reading.attempt(() => openEpisode(env, { caller: event, policy, changed }));
  receipt.session = opened?.episode.id;
  if (policy.briefingOnStart) {
    const options = { episode: receipt.session, command: event.command, policy, reading, changed };
    return { briefing: await briefing(env, options) };
  }
  receipt.skipped("session.briefing_on_start is off");
  return {};
}

async function compact({ env, checkout, event, receipt, reading }: Arrival): Promise<EventResult> {
  if ((await reading.policy(checkout)).checkpointOnCompact) {
    const { deriveCheckpoint } = await import("./derive.ts");
    return { checkpoint: (await deriveCheckpoint(env, { episode: episodeOf(checkout.state, event) })).path };
  }
  receipt.skipped("session.checkpoint_on_compact is off");
  return {};
}

async function end({ env, checkout, event, receipt, reading }: Arrival): Promise<EventResult> {
  const [{ endEpisode }, policy] = await Promise.all([import("./closing.ts"), reading.policy(checkout)]);
  return withEpisodes(checkout.state, async () => {
    const episode = episodeOf(checkout.state, event);
    if (episode) return { handover: await endEpisode(env, episode, { policy, receipt, orderly: event.orderly }) };
    if (receipt.session) receipt.skipped("the episode was closed meanwhile");
    return {};
  });
}

const EFFECTS = { start, compact, end };

async function receive(env: Environment, checkout: Checkout, event: ProviderEvent): Promise<EventResult> {
  const reading = new Reading();
  const episode = await reading.attempt(() => episodeOf(checkout.state, event));
  const receipt = new Receipt(env, checkout, event.event, event, episode?.id);
  // `orderly` on a receipt lets the next start finish an end that was killed.
  const orderly = event.event === "end" && !event.skip ? event.orderly ?? false : undefined;
  await reading.attempt(() => receipt.received({ reason: event.reason && clip(event.reason, 64), orderly }));
  const result = await reading.attempt(() => {
    if (!event.skip) return EFFECTS[event.event]({ env, checkout, event, receipt, reading });
    receipt.skipped(event.skip);
    return {};
  });
  if (reading.problems.length > 0) receipt.failed(reading.problems.join(" "));
  return result ?? {};
}

/** Never throws: a hook must not break the agent that runs it. */
export async function receiveEvent(env: Environment, event: ProviderEvent): Promise<EventResult> {
  try {
    // The automatic sync needs this after every start and end. Asked for now, git answers while we work.
    if (event.event !== "compact") env.config().catch(() => {});
    return await receive(env, await env.checkout(), event);
  } catch (error) {
    env.terminal.notice(`majordomus: ${asFailure(error).message}`);
    return {};
  }
}
