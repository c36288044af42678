// What `doctor` and `capture status` say of the agents' hooks.
import { spawnSync } from "node:child_process";
import { clip, oneLine } from "../../core/text.ts";
import { describeAge, minutesSince } from "../../core/time.ts";
import { VERSION } from "../../core/version.ts";
import type { Environment } from "../../host/environment.ts";
import { launcherPath, programAt, programOnPath } from "../../host/launcher.ts";
import { providerNamed, PROVIDERS } from "../../providers/index.ts";
import type { Finding } from "../findings.ts";
import { type AgentStatus, agentStatus } from "./wiring.ts";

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

/** Tries what a hook would, and says what is wrong with the program that it finds. */
function programProblem({ variables }: Environment): string | undefined {
  const launcher = programAt(launcherPath(variables));
  if (!launcher && programOnPath("majordomus", variables)) return undefined;
  const found = launcher && spawnSync(launcher, ["--version"], { env: variables, encoding: "utf8", timeout: 10_000 });
  if (!found || found.status !== 0) return "The hooks cannot find this program, so they do nothing.";
  return found.stdout.trim() === `majordomus ${VERSION}` ? undefined : "The hooks run another version of this program.";
}

export function findingsAbout(agents: AgentStatus[], env: Environment): Finding[] {
  const findings = agents.filter(({ state }) => state !== "not_installed").map((agent) => {
    const [status, message] = judge(agent, env.now());
    return {
      status,
      check: `capture.${agent.provider}`,
      message: `${providerNamed(agent.provider).title}: ${message}`,
    };
  });
  if (findings.length === 0) {
    const message = "No coding agent has hooks here. majordomus capture install adds them.";
    return [{ status: "ok", check: "capture", message }];
  }
  const problem = programProblem(env);
  if (!problem) return findings;
  const message = `${problem} Run majordomus capture install.`;
  return [...findings, { status: "warning", check: "capture.launcher", message }];
}

export async function captureFindings(env: Environment): Promise<Finding[]> {
  const checkout = await env.checkout();
  return findingsAbout(PROVIDERS.map((provider) => agentStatus(checkout, provider)), env);
}
