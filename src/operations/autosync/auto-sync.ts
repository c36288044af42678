import process from "node:process";
import * as v from "valibot";
import { EXIT, Failure } from "../../core/failure.ts";
import type { Checkout } from "../../host/checkout.ts";
import { createEnvironment, type Environment } from "../../host/environment.ts";
import { isDerived } from "../../host/state/notes.ts";
import { openClone } from "../continuity/clone.ts";
import { publishHandover } from "../continuity/publication.ts";
import { unpublishedHandover } from "../continuity/publishable.ts";
import { readStanding, type Standing } from "../continuity/standing.ts";
import { synchronise } from "../continuity/synchronisation.ts";
import { deriveHandover } from "../episode/derive.ts";
import { defineOperation, described } from "../operation.ts";
import { type Occasion, OCCASIONS } from "./trigger.ts";

const LIMIT_MS = 180_000;

const OUTCOMES = {
  published: "The latest handover was published.",
  nothing_new: "There was no new handover to publish.",
  kept_local: "A derived handover stays here: its line has moved on elsewhere, or may have.",
  refused: "The latest handover could not be published. Run majordomus continuity publish to see why.",
};
type Outcome = keyof typeof OUTCOMES;

function hasMovedOn({ position, lines }: Standing): boolean {
  return position !== undefined
    && (lines.byId.get(position.line)?.live.some(({ id }) => id !== position.record) ?? false);
}

async function publishLatest(env: Environment, checkout: Checkout, sawRemote: boolean): Promise<Outcome> {
  const standing = await readStanding(await openClone(env));
  const note = unpublishedHandover(checkout, standing.state);
  if (!note) return "nothing_new";
  // Nobody chose to write a derived handover, so it must never be what forks the work.
  if (isDerived(note) && (!sawRemote || hasMovedOn(standing))) return "kept_local";
  try {
    await publishHandover(env, { handover: note.name });
    return "published";
  } catch (error) {
    if (error instanceof Failure && error.kind === "declined") return "refused";
    throw error;
  }
}

async function catchUp(given: Environment, occasion: Occasion): Promise<Outcome> {
  if (occasion === "turn") await deriveHandover(createEnvironment(given));
  const { action } = await synchronise(createEnvironment(given), {});
  // HEAD may have moved while the remote was answering.
  const env = createEnvironment(given);
  const outcome = await publishLatest(env, await env.checkout(), action !== "unreachable");
  if (outcome === "published" && action !== "unreachable") await synchronise(env, {});
  return outcome;
}

export default defineOperation({
  command: "continuity auto-sync",
  summary: "Fetch, publish the latest handover and sync, as hooks do in the background with majordomus.autoSync",
  details: "It ends after three minutes at most, and never resumes. "
    + "A derived handover is published only when the remote shows that its line has not moved on.",
  example: "majordomus continuity auto-sync --occasion end",
  kind: "command",
  network: true,
  commandLineOnly: true,
  input: v.strictObject({
    occasion: v.optional(
      described(v.picklist(OCCASIONS), "What prompted it. A turn derives a handover first", "EVENT"),
    ),
  }),
  output: v.object({ outcome: v.picklist(Object.keys(OUTCOMES) as Outcome[]) }),
  async run({ occasion = "start" }, env) {
    const limit = setTimeout(() => process.exit(EXIT.declined), LIMIT_MS);
    try {
      const { state } = await env.checkout();
      return { outcome: await state.locked("auto-sync", () => catchUp(env, occasion), LIMIT_MS) };
    } finally {
      clearTimeout(limit);
    }
  },
  text: ({ outcome }) => OUTCOMES[outcome],
});
