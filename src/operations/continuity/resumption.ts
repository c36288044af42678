// Brings a record into this checkout. The position is saved last, so a run that was cut short is simply run again.
import { headingOf } from "../../core/local/decisions.ts";
import { isReady } from "../../core/plan/plan.ts";
import { CARRIED } from "../../core/record/carried.ts";
import type { StoredRecord } from "../../core/record/format.ts";
import { oneLine } from "../../core/text.ts";
import { fileStamp, timestamp } from "../../core/time.ts";
import { trustOf } from "../../core/trust.ts";
import { type Checkout, DETACHED, NO_COMMIT } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import type { Position } from "../../host/state/continuity.ts";
import { appendDecisions, readDecisions } from "../../host/state/decisions.ts";
import { statePath } from "../../host/state/directory.ts";
import { branchKey, writeNote } from "../../host/state/notes.ts";
import { passOver } from "../../host/store/passed.ts";
import { logEvent, ownerOf } from "../log.ts";
import { type Clone, openClone } from "./clone.ts";
import { makePlan, type PlanInput } from "./planning.ts";
import type { Resumed } from "./resume.ts";
import { saveStanding } from "./saving.ts";
import { readStanding, type Standing, standingIn, withPosition } from "./standing.ts";

/** Gives the handover's path. Of the record, only its commit and its id, both hex, reach the file's name. */
function carryHandover({ env, trust }: Clone, checkout: Checkout, { id, public_key, record }: StoredRecord): string {
  const { source, handover, device, task } = record;
  const ending = `--continuity--${branchKey(checkout.branch ?? DETACHED)}--${(source.head ?? NO_COMMIT).slice(0, 7)}`
    + `--${id.slice(0, 16)}.md`;
  const written = checkout.state.list("handovers").find((name) => name.endsWith(ending));
  if (written) return statePath(`handovers/${written}`);
  const fields = {
    created_at: handover.created_at ?? record.published_at,
    worktree: `continuity:${device.node}`,
    head: source.head ?? NO_COMMIT,
    working_tree: source.working_tree,
    continuity_record: id,
    continuity_device: device.label,
    continuity_trust: trustOf(trust, public_key),
  };
  const draft = { body: handover.body, task, owner: ownerOf(env), changed: source.changed ?? [], fields };
  return writeNote(checkout, "handover", env.now(), draft, fileStamp(env.now()) + ending).path;
}

function carryDecisions({ state }: Checkout, { id, record }: StoredRecord): number {
  const known = new Set(readDecisions(state).map(({ title }) => headingOf(title)));
  const origin = `${CARRIED}: continuity ${id.slice(0, 16)} from ${oneLine(record.device.label)}`;
  const fresh = (record.decisions ?? []).filter(({ title }) =>
    !known.has(headingOf(title)) && known.add(headingOf(title))
  );
  appendDecisions(state, fresh.map(({ title, text }) => ({ title, text: `${text.trimEnd()}\n${origin}\n` })));
  return fresh.length;
}

/** The line's other heads when the record was named, and the position that it replaces without continuing it. */
function passedOver({ graph, lines, position }: Standing, id: string, isNamed: boolean): string[] {
  const record = graph.records.get(id)!;
  const { live, untrusted } = lines.byId.get(record.line)!;
  const rivals = isNamed ? graph.sortAround(id, [...live, ...untrusted]).rivals.map((rival) => rival.id) : [];
  return position && !graph.reaches(record, position.record) ? [...rivals, position.record] : rivals;
}

export async function resumeRecord(env: Environment, input: PlanInput): Promise<Resumed> {
  const [checkout, clone] = await Promise.all([env.checkout(), openClone(env)]);
  return checkout.state.locked("continuity", async () => {
    const standing = await readStanding(clone);
    const { plan, stored } = await makePlan(clone, standing, input);
    if (!stored || !isReady(plan)) return { resumed: false, plan, decisions_carried: 0 };
    const handover = carryHandover(clone, checkout, stored);
    const decisions_carried = carryDecisions(checkout, stored);
    await logEvent(env, { event: "continuity.resumed", record: stored.id, handover_path: handover });
    passOver(checkout, passedOver(standing, stored.id, typeof input.record === "string"), stored.id);
    const position: Position = { line: plan.record!.line, record: stored.id, via: "resumed", at: timestamp(env.now()) };
    const state = withPosition(standing.state, checkout.branch ?? DETACHED, position);
    saveStanding(clone, standingIn(clone, standing.local, state), { refusal: undefined });
    return { resumed: true, plan, handover, decisions_carried, position };
  });
}
