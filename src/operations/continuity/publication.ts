// From a handover to a record in the local store. Nothing reaches git until the finished bytes are admitted.
import { h32 } from "../../core/crypto/digest.ts";
import { Failure } from "../../core/failure.ts";
import { admit } from "../../core/record/admission.ts";
import { BOUNDS, type ContinuityRecord } from "../../core/record/format.ts";
import type { Sealed } from "../../core/record/seal.ts";
import { summarise } from "../../core/record/summary.ts";
import { timestamp } from "../../core/time.ts";
import { DETACHED } from "../../host/checkout.ts";
import { ensureDeviceKey } from "../../host/device.ts";
import type { Environment } from "../../host/environment.ts";
import { homeDirectory } from "../../host/home.ts";
import { screenPaths, screenRecord, type Surroundings } from "../../host/screening.ts";
import { passOver } from "../../host/store/passed.ts";
import { writeFiles } from "../../host/store/tree.ts";
import { logEvent } from "../log.ts";
import { type Clone, openClone } from "./clone.ts";
import { draftRecord, type Makings, ownTask, sourceState } from "./drafting.ts";
import type { Published } from "./publish.ts";
import { handoverToPublish } from "./publishable.ts";
import { saveStanding } from "./saving.ts";
import { afterPublishing, readStanding, type Standing, standingIn } from "./standing.ts";

export interface PublishInput {
  handover?: string;
  issue?: string;
  milestone?: string;
  new_line?: boolean;
}

async function parentOf({ store }: Clone, { position, graph, local }: Standing): Promise<Makings["parent"]> {
  const id = graph.surviving(position?.record);
  if (!position || id === undefined) return undefined;
  const admission = local.records.has(id) ? await store.admitAgain(local, id) : undefined;
  return { id, line: position.line, record: admission && "stored" in admission ? admission.stored.record : undefined };
}

/** The same handover at the same source state, from this device. */
async function isRepeat({ key, note, source, issue, milestone }: Makings, earlier: ContinuityRecord): Promise<boolean> {
  return earlier.device.node === key.device.node
    && earlier.handover.id === await h32(note.body)
    && (["branch", "head", "fingerprint"] as const).every((part) => earlier.source[part] === source[part])
    && (issue ?? earlier.handover.issue) === earlier.handover.issue
    && (milestone ?? earlier.handover.milestone) === earlier.handover.milestone;
}

/** Where the refused text can be mended, by the field that the message names. */
function remedyFor(message: string, { note }: Makings): string {
  if (message.includes("/handover/body")) return `Mend ${note.path}, or write a new handover`;
  if (message.includes("/decisions/")) {
    return "Mend it in .ai/local/state/decisions.md (--new-line drops inherited ones)";
  }
  if (message.includes("/task/")) return "Mend it in .ai/local/state/current.yaml (--new-line drops an inherited one)";
  return message.includes("/device/") ? "Run majordomus continuity device --label NAME" : "Change that value";
}

async function refusalOf(
  { identity }: Clone,
  sealed: Sealed,
  around: Surroundings,
): Promise<{ code: string; message: string } | undefined> {
  const admission = await admit(sealed, { repository: identity });
  if ("refusal" in admission) return admission.refusal;
  const found = await screenRecord(sealed.stored.record, around);
  return found && { code: `continuity.${found.code}`, message: found.message };
}

type Outcome = Omit<Published, "handover" | "next">;

function repeat(clone: Clone, standing: Standing, makings: Makings, id: string): Outcome {
  const record = standing.local.records.get(id)!;
  const published = { ...standing.state.published, [makings.checkout.branch ?? DETACHED]: makings.note.name };
  saveStanding(clone, standing, { published, refusal: undefined });
  const notices = !record.completed && ownTask(makings)?.outcome === "completed"
    ? ["The task was completed after this record, so others are still offered it. Leave a last handover to tell them."]
    : [];
  return { record: standing.view(record), written: false, tip: standing.local.tip!, notices };
}

async function write(clone: Clone, standing: Standing, makings: Makings): Promise<Outcome> {
  const { env, repository } = clone;
  const { checkout, note, source } = makings;
  const around = { variables: env.variables, paths: [homeDirectory(env.variables), checkout.top] };
  // Twice the bound leaves room for those that cannot be listed.
  const changed = (await screenPaths(source.changed!.slice(0, 2 * BOUNDS.changed), around)).slice(0, BOUNDS.changed);
  const sealed = await draftRecord(clone, standing, { ...makings, source: { ...source, changed } });
  const refusal = await refusalOf(clone, sealed, around);
  if (refusal) {
    const cause = refusal.message.replace(/\.?$/, ".");
    const message = `Nothing was published: ${cause} ${remedyFor(cause, makings)}, then publish again.`;
    saveStanding(clone, standing, {
      refusal: { handover: note.name, code: refusal.code, message, at: timestamp(env.now()) },
    });
    throw new Failure("declined", refusal.code, message);
  }
  const put = await writeFiles(repository, [sealed]);
  const local = await clone.store.advance(standing.local, () => ({ put, remove: [] }));
  if (!makings.parent && standing.position) passOver(repository, [standing.position.record]);
  const summary = summarise(sealed.stored);
  saveStanding(clone, standingIn(clone, local, afterPublishing(clone, standing.state, summary)));
  await logEvent(env, { event: "continuity.published", record: summary.id, handover: note.name });
  const completed = summary.completed ? ["Its task is completed, so no other device will be offered it."] : [];
  return { record: standing.view(summary), written: true, tip: local.tip!, notices: [...sealed.notices, ...completed] };
}

export async function publishHandover(env: Environment, input: PublishInput): Promise<Published> {
  const checkout = await env.checkout();
  return checkout.state.locked("continuity", async () => {
    const note = handoverToPublish(checkout, input.handover, env.terminal.notice);
    const key = await ensureDeviceKey(env.variables, env.now());
    const [clone, source] = await Promise.all([openClone(env), sourceState(checkout)]);
    const standing = await readStanding(clone);
    const earlier = await parentOf(clone, standing);
    const makings = { ...input, checkout, key, note, source, parent: input.new_line ? undefined : earlier };
    const rest = { handover: note.path, next: ["majordomus continuity sync"] };
    const mayRepeat = earlier?.record && !(input.new_line && earlier.record.parent);
    const result = mayRepeat && await isRepeat(makings, earlier.record!)
      ? repeat(clone, standing, makings, earlier.id)
      : await write(clone, standing, makings);
    for (const notice of result.notices) env.terminal.notice(`note: ${notice}`);
    return { ...result, ...rest };
  });
}
