// What the findings about hooks mean for work that is to go by itself.
import { PROVIDER_NAMES } from "../../agents/index.ts";
import type { Answer } from "../../core/outlook/facts.ts";
import type { Finding } from "./checks.ts";

const agentOf = ({ check }: Finding): string | undefined => PROVIDER_NAMES.find((name) => check.split(".")[1] === name);

/** With these no hook runs at all. Other warnings leave it open. */
const isCertain = ({ status, check }: Finding): boolean =>
  status === "fault" || /^capture(\.off|\.launcher)?$/.test(check);

/** Undefined when one agent's hooks work, and nothing is wrong for all of them. */
export function troubleWithHooks(findings: Finding[]): Answer | undefined {
  const about = findings.filter(({ check }) => check.startsWith("capture"));
  const troubles = about.filter(({ status }) => status !== "ok");
  const troubled = new Set(troubles.map(agentOf));
  const oneWorks = about.some((finding) => agentOf(finding) && !troubled.has(agentOf(finding)));
  const general = troubles.filter((finding) => !agentOf(finding));
  const decisive = general.find(isCertain) ?? general[0];
  if (decisive) return { arrives: isCertain(decisive) ? "no" : "unknown", reason: decisive.message };
  if (oneWorks || troubles.length === 0) return undefined;
  const hopeful = troubles.find((finding) => !isCertain(finding));
  const reason = `No agent's hooks are known to work in this worktree. ${(hopeful ?? troubles[0]).message}`;
  return { arrives: hopeful ? "unknown" : "no", reason };
}
