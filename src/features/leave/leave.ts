// The whole of `leave`: choose the handover, publish it, sync, and find what did not travel.
import { Failure } from "../../core/failure.ts";
import { DETACHED } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { unpushedCommits } from "../../host/git/commits.ts";
import { isStoreReadOnly, outsideSandbox, READ_ONLY } from "../../host/sandbox.ts";
import { isSwitchedOn } from "../../host/settings/personal.ts";
import { readContinuity } from "../../workspace/state/continuity.ts";
import { codeRemote } from "../../workspace/store/destination.ts";
import { isCarrying, isCodeUnsent, rememberExclusions } from "../carry/publish.ts";
import type { HandoverInput } from "../notes/write-handover.ts";
import { notePrivacyFlags } from "../privacy/record.ts";
import { startAutoSync } from "../sync/background.ts";
import { hasFailed, type Synced } from "../sync/results.ts";
import type { SyncInput } from "../sync/sync.ts";
import { handoverToLeave } from "./choose-handover.ts";
import { publishAndSync } from "./publish-and-sync.ts";
import type { PublishInput } from "./publish.ts";
import type { Left } from "./results.ts";
import { whatStayed } from "./what-stayed.ts";

export type LeaveInput = HandoverInput & PublishInput & SyncInput;

/** The handover is saved by now. Automatic sync sends to this clone's own remote only. */
async function refuseInSandbox(env: Environment, { remote }: LeaveInput): Promise<never> {
  const isSent = remote === undefined && isSwitchedOn(await env.config(), "autoSync");
  if (isSent) await startAutoSync(env, "handover");
  const remedy = isSent ? "Automatic sync sends it at the agent's next hook." : outsideSandbox("leave");
  throw new Failure("declined", "store_read_only", `The handover is saved, but not published. ${READ_ONLY} ${remedy}`);
}

const WORDS_ONLY =
  "The task, decisions, questions and names of files, since --public sends only the words, the branch and the commit.";

/** The ref that marks code as unsent can outlast such a sync, when a lock keeps git from removing it. */
const hasSentAll = (sync: Synced): boolean =>
  sync.action !== "no_remote" && !hasFailed(sync)
  && !sync.diagnostics.some(({ code }) => /code_not_sent|held_back/.test(code));

export async function leave(env: Environment, input: LeaveInput): Promise<Left> {
  const checkout = await env.checkout();
  await isCarrying(env, input);
  await notePrivacyFlags(env, input);
  // Automatic sync may send the handover, with the code, from the moment that it is saved.
  if (input.exclude) await checkout.state.locked("continuity", () => rememberExclusions(env, input));
  const handover = await handoverToLeave(input, env);
  if (isStoreReadOnly(checkout)) await refuseInSandbox(env, input);
  const { last_decision } = readContinuity(checkout.state);
  const { publish, record, sync, leftFor, kept_back } = await publishAndSync(env, { ...input, ...handover });
  const [unpushed_commits, uncommitted_files, stayed] = await Promise.all([
    unpushedCommits(checkout.git, checkout.head),
    checkout.changes.paths(),
    publish.words_only ? [WORDS_ONLY] : whatStayed(env, record, last_decision?.[checkout.branch ?? DETACHED]),
  ]);
  const code_remote = codeRemote(await env.config(), checkout.branch);
  const code_sent = publish.code && publish.record.code
    ? hasSentAll(sync) && !kept_back || !await isCodeUnsent(checkout, publish.record.id, leftFor)
    : undefined;
  return { publish, sync, unpushed_commits, uncommitted_files, code_remote, code_sent, kept_back, stayed };
}
