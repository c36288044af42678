// The checks of the agents' hooks, for `doctor` and `capture status`. None of them writes.
import { join } from "node:path";
import * as v from "valibot";
import { providerNamed } from "../../agents/index.ts";
import { isEarlierPlugin, isOutdatedPlugin } from "../../agents/opencode-plugin.ts";
import { clip, oneLine } from "../../core/text.ts";
import { describeAge, minutesSince } from "../../core/time.ts";
import { areHooksOff, withTilde } from "../../host/environment.ts";
import { readText } from "../../host/files.ts";
import { programOfHooks } from "../../host/launcher-script.ts";
import { isSwitchedOn } from "../../host/settings/personal.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { asksBeforeFull } from "../hooks/context-window.ts";
import { agentsOfUser, AgentStatus, agentStatuses, wiringHere } from "../setup/agent-status.ts";
import { isExcluded, needsEveryTool, switchesOn } from "../setup/switches.ts";
import { type Complaint, fault, Finding, warned } from "./checks.ts";

const isUsers = (workspace: Workspace, { provider, files }: AgentStatus): boolean =>
  files.includes(withTilde(providerNamed(provider).user.files(workspace.variables).hooks, workspace.variables));

/** The command that renews these agents' hooks. `capture install` would turn personal ones into files to commit. */
function reinstall(workspace: Workspace, agents: AgentStatus[]): string {
  const isPersonal = (agent: AgentStatus): boolean =>
    isUsers(workspace, agent)
    || agent.files.some((file) =>
      file === providerNamed(agent.provider).wiring.localFile || isExcluded(workspace, file)
    );
  const names = agents.map(({ provider }) => provider).join(",");
  return `Run majordomus ${agents.some(isPersonal) ? "setup" : "capture install"} --provider ${names}.`;
}

/** Only a checkout can hold such a plugin. `setup` leaves one that is for the team. */
function outdatedPlugin(workspace: Workspace, { provider }: AgentStatus): Complaint | undefined {
  const { file, entry } = providerNamed(provider).wiring;
  const text = entry ? undefined : readText(join(workspace.top, file));
  if (!text || !isOutdatedPlugin(text)) return undefined;
  const command = `majordomus ${isExcluded(workspace, file) ? "setup" : "capture install"} --provider ${provider}`;
  const remedy = isEarlierPlugin(text) ? "Run" : "It has been edited, so move it out of that folder, then run";
  return warned(`${file} is too old to load in OpenCode 2. ${remedy} ${command}.`);
}

function judgeHooks(workspace: Workspace, agent: AgentStatus): Complaint {
  const { provider, state, last_event: last } = agent;
  if (state === "unreadable") return fault(`its hooks cannot run. ${agent.problem}`);
  if (state === "incomplete") {
    return warned(`no hook for ${agent.missing.join(", ")}. ${reinstall(workspace, [agent])}`);
  }
  const outdated = outdatedPlugin(workspace, agent);
  if (outdated) return outdated;
  const { approval } = isUsers(workspace, agent) ? providerNamed(provider).user : providerNamed(provider);
  if (!last) return warned(`configured, never observed in this worktree. ${approval}`);
  const seen = `${clip(oneLine(last.event), 20)}, ${describeAge(minutesSince(last.at, workspace.now()))}`;
  if (last.failure) return warned(`its last event (${seen}) failed: ${clip(oneLine(last.failure), 300)}`);
  return { status: "ok", message: `observed in this worktree; its last event was ${seen}.` };
}

/** What installing again would add to hooks that work. */
function shortfall(workspace: Workspace, agent: AgentStatus, needsEveryTool: boolean): Complaint | undefined {
  const { missing, everyTool } = wiringHere(workspace, providerNamed(agent.provider));
  const remedy = reinstall(workspace, [agent]);
  if (needsEveryTool && !everyTool) {
    return warned(`its hook does not run after every tool, so a long turn goes unwatched. ${remedy}`);
  }
  if (missing.length === 0) return undefined;
  const isForErrors = missing.includes("StopFailure") || missing.includes("errorOccurred");
  const lack = isForErrors ? "no handover is left at a rate limit" : "no quotation can be kept";
  return { status: "ok", message: `${lack} yet. ${remedy}` };
}

const PROGRAM_PROBLEMS = {
  this: undefined,
  other: "The hooks run another version of this program.",
  none: "The hooks cannot find this program, so they do nothing.",
};

/** Somebody who hands over by hand needs no hooks. Whoever has them elsewhere, or syncs automatically, does. */
function withoutHooks({ config, variables }: Workspace): Complaint {
  const areExpected = isSwitchedOn(config, "autoSync") || agentsOfUser(variables).length > 0;
  const message = "No coding agent has hooks here, so nothing is saved by itself. Run majordomus setup.";
  return { status: areExpected ? "warning" : "ok", message };
}

async function findingsAbout(agents: AgentStatus[], workspace: Workspace): Promise<Finding[]> {
  // A broken policy has a finding of its own.
  const on = await switchesOn(workspace).catch(() => ({}));
  const installed = agents.filter(({ state }) => state !== "not_installed");
  const findings = installed.flatMap((agent): Finding[] => {
    const provider = providerNamed(agent.provider);
    const works = agent.state === "configured" || agent.state === "observed";
    const more = works && shortfall(workspace, agent, needsEveryTool(provider, on));
    const check = `capture.${agent.provider}`;
    const finding = (check: string, { status, message }: Complaint): Finding => (
      { status, check, message: `${provider.title}: ${message}` }
    );
    return [finding(check, judgeHooks(workspace, agent)), ...more ? [finding(`${check}.wiring`, more)] : []];
  });
  if (findings.length === 0) return [{ check: "capture", ...withoutHooks(workspace) }];
  if (areHooksOff(workspace.variables)) {
    const message = "MAJORDOMUS_OFF is set, so the hooks do nothing.";
    findings.push({ status: "warning", check: "capture.off", message });
  }
  const program = programOfHooks(workspace.variables);
  const problem = PROGRAM_PROBLEMS[program];
  if (!problem) return findings;
  const message = `${problem} ${reinstall(workspace, installed)}`;
  return [...findings, {
    status: "warning",
    check: program === "none" ? "capture.launcher" : "capture.version",
    message,
  }];
}

export async function captureFindings(workspace: Workspace): Promise<Finding[]> {
  return await findingsAbout(agentStatuses(workspace), workspace);
}

export const CaptureStatus = v.object({
  agents: v.array(AgentStatus),
  findings: v.array(Finding),
  auto_sync: v.boolean(),
  ask_before_full: v.boolean(),
});
export type CaptureStatus = v.InferOutput<typeof CaptureStatus>;

export async function captureStatus(workspace: Workspace): Promise<CaptureStatus> {
  const ask_before_full = await asksBeforeFull(workspace);
  const agents = agentStatuses(workspace);
  return {
    agents,
    findings: await findingsAbout(agents, workspace),
    auto_sync: isSwitchedOn(workspace.config, "autoSync"),
    ask_before_full,
  };
}
