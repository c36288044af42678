// Handles the start, compaction and end of any coding agent's session. Each event is first written to the ledger, so
// that `doctor` can tell a hook that failed from one that never ran.
import type { Reach } from "../../core/briefing/phrases.ts";
import { asFailure } from "../../core/failure.ts";
import type { Orderly } from "../../core/state/ledger.ts";
import { clip } from "../../core/text.ts";
import { episodeOf } from "../../workspace/state/episodes.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { briefing } from "../briefing/briefing.ts";
import { openEpisode, withEpisodes } from "../sessions/open.ts";
import { Receipt } from "../sessions/receipt.ts";

interface ProviderEvent {
  provider: string;
  /** A pause is a stop after which no end may come, such as a rate limit. */
  event: "start" | "compact" | "pause" | "end";
  providerSession?: string;
  orderly?: Orderly;
  /** The agent's own word for why, kept on the receipt. */
  reason?: string;
  /** The caller's reason to record the event and do no more. */
  skip?: string;
  /** For the briefing of a start. */
  reach?: Reach;
  /** Runs at a start that gives a briefing, once the episode is open. */
  beforeBriefing?(): Promise<void>;
}

interface EventResult {
  briefing?: string;
  /** The paths of the notes that were derived. */
  handover?: string;
  checkpoint?: string;
}

interface Handling {
  workspace: Workspace;
  event: ProviderEvent;
  receipt: Receipt;
  reader: LenientReader;
}

/** The briefing is given even when the state cannot be written. */
async function start({ workspace, event, receipt, reader }: Handling): Promise<EventResult> {
  const [changed, policy] = await Promise.all([workspace.changes.paths(), reader.policy(workspace)]);
  const opened = await reader.attempt(() => openEpisode(workspace, { caller: event, policy, changed }));
  receipt.session = opened?.episode.id;
  if (policy.briefingOnStart) {
    await event.beforeBriefing?.();
    const options = { episode: receipt.session, reach: event.reach, policy, reader, changed };
    return { briefing: await briefing(workspace, options) };
  }
  receipt.skipped("session.briefing_on_start is off");
  return {};
}

async function compact({ workspace, event, receipt, reader }: Handling): Promise<EventResult> {
  if ((await reader.policy(workspace)).checkpointOnCompact) {
    const { deriveCheckpoint } = await import("../notes/derive.ts");
    return { checkpoint: (await deriveCheckpoint(workspace, { episode: episodeOf(workspace, event) })).path };
  }
  receipt.skipped("session.checkpoint_on_compact is off");
  return {};
}

async function end({ workspace, event, receipt, reader }: Handling): Promise<EventResult> {
  const [{ endEpisode }, policy] = await Promise.all([import("../sessions/close.ts"), reader.policy(workspace)]);
  return withEpisodes(workspace, async () => {
    const episode = episodeOf(workspace, event);
    if (episode) return { handover: await endEpisode(workspace, episode, { policy, receipt, orderly: event.orderly }) };
    if (receipt.session) receipt.skipped("the episode was closed meanwhile");
    return {};
  });
}

async function pause({ workspace, event, reader }: Handling): Promise<EventResult> {
  const [{ deriveHandover }, policy] = await Promise.all([import("../notes/derive.ts"), reader.policy(workspace)]);
  if (!policy.handoverOnEnd) return {};
  // Under the lock, so that an end which follows at once finds this handover and writes no second one.
  return withEpisodes(workspace, async () => {
    const episode = episodeOf(workspace, event);
    return { handover: episode && (await deriveHandover(workspace, { episode, policy }))?.path };
  });
}

const EFFECTS = { start, compact, pause, end };

async function receive(workspace: Workspace, event: ProviderEvent): Promise<EventResult> {
  const reader = new LenientReader();
  const episode = await reader.attempt(() => episodeOf(workspace, event));
  const receipt = new Receipt(workspace, event.event, event, episode?.id);
  // `orderly` on a receipt lets the next start finish an end that was killed.
  const orderly = event.event === "end" && !event.skip ? event.orderly ?? false : undefined;
  await reader.attempt(() => receipt.received({ reason: event.reason && clip(event.reason, 64), orderly }));
  const result = await reader.attempt(() => {
    if (!event.skip) return EFFECTS[event.event]({ workspace, event, receipt, reader });
    receipt.skipped(event.skip);
    return {};
  });
  if (reader.problems.length > 0) receipt.failed(reader.problems.join(" "));
  return result ?? {};
}

/** Never throws: a hook must not break the agent that runs it. */
export async function receiveEvent(workspace: Workspace, event: ProviderEvent): Promise<EventResult> {
  try {
    return await receive(workspace, event);
  } catch (error) {
    workspace.terminal.notice(`majordomus: ${asFailure(error).message}`);
    return {};
  }
}
