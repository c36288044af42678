// Reads each kind of settings file into its typed value.
import { byteLength } from "../text.ts";
import { DEFAULT_POLICY, DEFAULT_SHARED, type Mesh, type Policy, type SharedSettings } from "./defaults.ts";
import { SettingsDocument, type SettingsFile } from "./document.ts";

/** The file is shared with the original tool, so keys that we do not know are allowed. */
export function parsePolicy(file: SettingsFile): Policy {
  const document = new SettingsDocument(file);
  const number = (key: string): number | undefined => document.wholeNumber(key.split("."));
  const switched = (key: string): boolean | undefined => document.switch(["session", key]);
  return {
    contextBudgetLines: number("context.builder_budget_lines") ?? DEFAULT_POLICY.contextBudgetLines,
    checkpointMaxLines: number("checkpoint.max_body_lines") ?? DEFAULT_POLICY.checkpointMaxLines,
    briefingOnStart: switched("briefing_on_start") ?? DEFAULT_POLICY.briefingOnStart,
    checkpointOnCompact: switched("checkpoint_on_compact") ?? DEFAULT_POLICY.checkpointOnCompact,
    handoverOnEnd: switched("handover_on_end") ?? DEFAULT_POLICY.handoverOnEnd,
    briefingBudgetLines: number("session.briefing_budget_lines") ?? DEFAULT_POLICY.briefingBudgetLines,
    freshMinutes: number("session.freshness.fresh_minutes") ?? DEFAULT_POLICY.freshMinutes,
    staleMinutes: number("session.freshness.stale_minutes") ?? DEFAULT_POLICY.staleMinutes,
    handoverOnFill: switched("handover_on_fill") ?? DEFAULT_POLICY.handoverOnFill,
  };
}

const ID = /^[0-9a-f]{32}$/i;

function parseFill(document: SettingsDocument): SharedSettings["fill"] {
  document.keys(["fill"], ["share", "headroom", "window"]);
  const share = document.text(["fill", "share"], /^(0?\.\d+|1(\.0+)?|(\d\d?|100) ?%)$/, "a share such as 0.8 or 80%");
  return {
    share: share ? Number.parseFloat(share) / (share.endsWith("%") ? 100 : 1) : DEFAULT_SHARED.fill.share,
    headroom: document.wholeNumber(["fill", "headroom"]) ?? DEFAULT_SHARED.fill.headroom,
    window: document.wholeNumber(["fill", "window"]),
  };
}

export function parseShared(file: SettingsFile): SharedSettings {
  const document = new SettingsDocument(file);
  document.keys([], ["repository", "ref", "retired", "withdrawn", "withdrawn_parents", "track_sessions", "fill"]);
  const id = (...path: string[]): string | undefined => document.text(path, ID, "32 hex digits")?.toLowerCase();
  const retired = document.keys(["retired"]).map((key): [string, string[]] => {
    if (!/^[0-9a-f]{64}$/i.test(key)) document.refuse(["retired"], "must list public keys of 64 hex digits");
    return [key.toLowerCase(), document.hexList(["retired", key], 32)];
  });
  return {
    repository: id("repository"),
    ref: document.text(["ref"], /^refs\/\S+$/, "a full ref name such as refs/heads/continuity"),
    retired: new Map(retired),
    withdrawn: new Map(document.hexList(["withdrawn"], 32).map((record) => [record, id("withdrawn_parents", record)])),
    trackSessions: document.switch(["track_sessions"]) ?? DEFAULT_SHARED.trackSessions,
    fill: parseFill(document),
  };
}

export function parseMesh(file: SettingsFile): Mesh {
  const document = new SettingsDocument(file);
  document.text(["schema"], /^mesh\/v1$/, "mesh/v1");
  const repository = document.text(["cooperation", "repository"], /^./s, "a name");
  if (repository && byteLength(repository) > 128) document.refuse(["cooperation", "repository"], "is over 128 bytes");
  const policy = document.text(
    ["trust", "policy"],
    /^(deny_unknown|allowlist|tofu)$/,
    "deny_unknown, allowlist or tofu",
  );
  return { repository, trustsEveryKey: policy === "tofu", allow: document.hexList(["trust", "allow"], 64) };
}

export function parsePrivate(file: SettingsFile): { required: boolean; proposesTrustList: boolean } {
  const document = new SettingsDocument(file);
  document.keys([], ["required", "readers"]);
  const readers = document.text(["readers"], /^(paired|trust[-_ ]list)$/i, "paired or trust-list");
  return { required: document.switch(["required"]) ?? false, proposesTrustList: /^trust/i.test(readers ?? "") };
}
