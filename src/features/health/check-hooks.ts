// Checks the agents' hooks, for `doctor` and `capture status`.
import { providerNamed, PROVIDERS } from "../../agents/index.ts";
import type { Provider } from "../../agents/provider.ts";
import { clip, oneLine } from "../../core/text.ts";
import { describeAge, minutesSince } from "../../core/time.ts";
import { areHooksOff } from "../../host/environment.ts";
import { programOfHooks } from "../../host/launcher-script.ts";
import { isSwitchedOn } from "../../host/settings/personal.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { asksBeforeFull } from "../hooks/context-window.ts";
import { type AgentStatus, agentStatus, inspect } from "../setup/agent-status.ts";
import { needsEveryTool, switchesOn } from "../setup/switches.ts";
import type { CaptureStatus, Finding } from "./results.ts";

function judge(agent: AgentStatus, now: Date): [Finding["status"], string] {
  const { provider, state, last_event: last } = agent;
  if (state === "unreadable") return ["fault", `its hooks cannot run. ${agent.problem}`];
  if (state === "incomplete") {
    return [
      "warning",
      `no hook for ${agent.missing.join(", ")}. Run majordomus capture install --provider ${provider}.`,
    ];
  }
  if (!last) return ["warning", `configured, never observed. ${providerNamed(provider).approval}`];
  const seen = `${clip(oneLine(last.event), 20)}, ${describeAge(minutesSince(last.at, now))}`;
  if (last.failure) return ["warning", `its last event (${seen}) failed: ${clip(oneLine(last.failure), 300)}`];
  return ["ok", `observed; its last event was ${seen}.`];
}

const PROGRAM_PROBLEMS = {
  this: undefined,
  other: "The hooks run another version of this program.",
  none: "The hooks cannot find this program, so they do nothing.",
};

/** What installing again would add to hooks that work. */
function shortfall(top: string, provider: Provider, needsEveryTool: boolean): [Finding["status"], string] | undefined {
  const { missing, everyTool } = inspect(top, provider);
  const remedy = `Run majordomus capture install --provider ${provider.name}, with --local if you installed so.`;
  if (needsEveryTool && !everyTool) {
    return ["warning", `its hook does not run after every tool, so a long turn goes unwatched. ${remedy}`];
  }
  return missing.length > 0 ? ["ok", `no handover is left at a rate limit yet. ${remedy}`] : undefined;
}

async function findingsAbout(agents: AgentStatus[], workspace: Workspace): Promise<Finding[]> {
  const { top } = workspace;
  // A broken policy has a finding of its own.
  const on = await switchesOn(workspace).catch(() => ({}));
  const findings = agents.filter(({ state }) => state !== "not_installed").flatMap((agent): Finding[] => {
    const provider = providerNamed(agent.provider);
    const works = agent.state === "configured" || agent.state === "observed";
    const more = works && shortfall(top, provider, needsEveryTool(provider, on));
    return [judge(agent, workspace.now()), ...more ? [more] : []].map(([status, message], at) => ({
      status,
      check: `capture.${agent.provider}${at > 0 ? ".wiring" : ""}`,
      message: `${provider.title}: ${message}`,
    }));
  });
  if (findings.length === 0) {
    const message = "No coding agent has hooks here. majordomus capture install adds them.";
    return [{ status: "ok", check: "capture", message }];
  }
  if (areHooksOff(workspace.variables)) {
    findings.push({
      status: "warning",
      check: "capture.off",
      message: "MAJORDOMUS_OFF is set, so the hooks do nothing.",
    });
  }
  const problem = PROGRAM_PROBLEMS[programOfHooks(workspace.variables)];
  if (!problem) return findings;
  const message = `${problem} Run majordomus capture install.`;
  return [...findings, { status: "warning", check: "capture.launcher", message }];
}

export async function captureFindings(workspace: Workspace): Promise<Finding[]> {
  return findingsAbout(PROVIDERS.map((provider) => agentStatus(workspace, provider)), workspace);
}

export async function captureStatus(workspace: Workspace): Promise<CaptureStatus> {
  const { config } = workspace;
  const ask_before_full = await asksBeforeFull(workspace);
  const agents = PROVIDERS.map((provider) => agentStatus(workspace, provider));
  return {
    agents,
    findings: await findingsAbout(agents, workspace),
    auto_sync: isSwitchedOn(config, "autoSync"),
    ask_before_full,
  };
}
