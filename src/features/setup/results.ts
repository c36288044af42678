// The results of the commands that change settings.
import * as v from "valibot";
import { SettingsChange } from "../../host/settings/planned-changes.ts";
import { Edited, Pair, ThisDevice } from "../people/results.ts";

export const WiredAgent = v.object({
  provider: v.string(),
  /** Whether each is in place afterwards. Only `--local` leaves one out, where the file for it is committed. */
  hooks: v.boolean(),
  mcp: v.boolean(),
});
export type WiredAgent = v.InferOutput<typeof WiredAgent>;

export const Installed = v.object({
  dry_run: v.boolean(),
  agents: v.array(WiredAgent),
  changes: v.array(SettingsChange),
  /** With `--auto-sync`, where records will go. */
  remote: v.optional(v.string()),
});
export type Installed = v.InferOutput<typeof Installed>;

export const PrePush = v.object({ installed: v.boolean(), path: v.string(), line: v.string() });

export const Initialised = v.object({ repository: v.optional(v.string()), ...Edited, pre_push: v.optional(PrePush) });
export type Initialised = v.InferOutput<typeof Initialised>;

export const SetUp = v.object({
  ...ThisDevice,
  changes: v.array(SettingsChange),
  agents: v.array(v.object({
    ...WiredAgent.entries,
    title: v.string(),
    /** What a person must do before it runs the hooks. */
    approval: v.string(),
    /** It shows how full its window is, so it can be asked for a handover in time. */
    can_be_asked: v.boolean(),
  })),
  /** The agents whose hooks had to go into a committed file. */
  committed_hooks: v.array(v.string()),
  /** Where records go. */
  remote: v.optional(v.string()),
  url: v.optional(v.string()),
  auto_sync: v.boolean(),
  hands_off: v.boolean(),
  private: v.boolean(),
  pairs: v.array(Pair),
});
export type SetUp = v.InferOutput<typeof SetUp>;
