// The results of the commands that change settings.
import * as v from "valibot";
import { DeviceView } from "../record/view.ts";

export const Change = v.object({
  /** A file, relative to the checkout or under `~`, or a key of git's config. */
  target: v.string(),
  action: v.picklist(["created", "updated", "removed"]),
  what: v.array(v.string()),
});
export type Change = v.InferOutput<typeof Change>;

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
  changes: v.array(Change),
  /** With `--auto-sync`, where records will go. */
  remote: v.optional(v.string()),
});
export type Installed = v.InferOutput<typeof Installed>;

/** The file that holds the change, and whether this command had to write it. */
export const Edited = { file: v.string(), changed: v.boolean() };

export type Edited = v.InferOutput<v.ObjectSchema<typeof Edited, undefined>>;

export const PrePush = v.object({ installed: v.boolean(), path: v.string(), line: v.string() });

export const Initialised = v.object({ repository: v.optional(v.string()), ...Edited, pre_push: v.optional(PrePush) });
export type Initialised = v.InferOutput<typeof Initialised>;

export const Signer = v.object({
  public_key: v.string(),
  node: v.string(),
  label: v.optional(v.string()),
  trust: v.picklist(["trusted", "untrusted", "undeclared", "retired"]),
  this_device: v.boolean(),
  mine: v.boolean(),
  paired: v.boolean(),
  /** Its trust comes from a change in this clone that the default branch does not have. */
  unmerged: v.boolean(),
  records: v.number(),
});
export type Signer = v.InferOutput<typeof Signer>;

export const Signers = v.object({ policy: v.picklist(["none", "listed", "tofu"]), keys: v.array(Signer) });
export type Signers = v.InferOutput<typeof Signers>;

export const Pair = v.object({ public_key: v.string(), node: v.string(), label: v.string() });
export type Pair = v.InferOutput<typeof Pair>;

/** This device, and the code by which another pairs with it. */
const ThisDevice = { device: DeviceView, public_key: v.string(), code: v.string() };

export const Paired = v.object({
  ...ThisDevice,
  /** The device whose code was given. */
  paired: v.optional(Pair),
  /** It was not paired before. */
  changed: v.optional(v.boolean()),
  /** The repository at hand has retired its key. */
  retired: v.optional(v.boolean()),
  /** The clone at hand has private work, which that device cannot read until it is published again. */
  private_work: v.optional(v.boolean()),
});
export type Paired = v.InferOutput<typeof Paired>;

export const SetUp = v.object({
  ...ThisDevice,
  changes: v.array(Change),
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
