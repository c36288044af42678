// The whole of `leave`: choose the handover, publish it, sync, and find what did not travel.
import { Failure } from "../../core/failure.ts";
import type { Left } from "../../core/results/publish.ts";
import { DETACHED } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { unpushedCommits } from "../../host/git/commits.ts";
import { isStoreReadOnly, outsideSandbox, READ_ONLY } from "../../host/sandbox.ts";
import { isAutoSyncOn } from "../../host/settings/personal.ts";
import { readContinuity } from "../../host/state/continuity.ts";
import { chooseRemote, codeRemote } from "../../host/store/destination.ts";
import { needsRebuilding } from "../clone/rebuild.ts";
import { isCarrying, isCodeUnsent } from "../code/beside-record.ts";
import type { HandoverInput } from "../notes/write-handover.ts";
import { notePrivacyFlags } from "../private/readers.ts";
import { startAutoSync } from "../sync/start-auto-sync.ts";
import { fetchSettings, synchronise, type SyncInput } from "../sync/sync.ts";
import { handoverToLeave } from "./choose-handover.ts";
import { publishHandover, type PublishInput } from "./publish.ts";
import { whatStayed } from "./what-stayed.ts";

export type LeaveInput = HandoverInput & PublishInput & SyncInput;

/** The handover is saved by now. Automatic sync sends to this clone's own remote only. */
async function refuseInSandbox(env: Environment, { remote }: LeaveInput): Promise<never> {
  const isSent = remote === undefined && isAutoSyncOn(await env.config());
  if (isSent) await startAutoSync(env, "handover");
  const remedy = isSent ? "Automatic sync sends it at the agent's next hook." : outsideSandbox("leave");
  throw new Failure("declined", "store_read_only", `The handover is saved, but not published. ${READ_ONLY} ${remedy}`);
}

export async function leave(env: Environment, input: LeaveInput): Promise<Left> {
  const checkout = await env.checkout();
  await isCarrying(env, input);
  await notePrivacyFlags(env, input);
  const handover = await handoverToLeave(input, env);
  if (isStoreReadOnly(checkout)) await refuseInSandbox(env, input);
  const leftFor = await chooseRemote(env, input.remote);
  await fetchSettings(env);
  // The remote may hold the record that a damaged store has lost, and then that is the one to continue.
  if (await needsRebuilding(env)) await synchronise(env, input);
  const { last_decision } = readContinuity(checkout.state);
  const { publish, record } = await publishHandover(env, {
    ...input,
    ...handover,
    leftFor,
    namesRemote: input.remote !== undefined,
  });
  const sync = await synchronise(env, input);
  const [unpushed_commits, uncommitted_files, stayed] = await Promise.all([
    unpushedCommits(checkout.git, checkout.head),
    checkout.changes.paths(),
    whatStayed(checkout, record, last_decision?.[checkout.branch ?? DETACHED]),
  ]);
  const code_remote = codeRemote(await env.config(), checkout.branch);
  const code_sent = publish.code && publish.record.code
    ? !await isCodeUnsent(checkout, publish.record.id, leftFor)
    : undefined;
  return { publish, sync, unpushed_commits, uncommitted_files, code_remote, code_sent, stayed };
}
