import * as v from "valibot";
import { lines } from "../../core/text.ts";
import { PROVIDERS } from "../../providers/index.ts";
import { Finding, statusColumn } from "../findings.ts";
import { defineOperation } from "../operation.ts";
import { findingsAbout } from "./health.ts";
import { asksBeforeFull } from "./window.ts";
import { AgentStatus, agentStatus } from "./wiring.ts";

const onOff = (on: boolean): string => on ? "on" : "off";

export default defineOperation({
  command: "capture status",
  summary: "Show which agents have hooks here, and whether they have run",
  example: "majordomus capture status",
  kind: "query",
  commandLineOnly: true,
  input: v.strictObject({}),
  output: v.object({
    agents: v.array(AgentStatus),
    findings: v.array(Finding),
    auto_sync: v.boolean(),
    ask_before_full: v.boolean(),
  }),
  async run(_, env) {
    const [checkout, config, ask_before_full] = await Promise.all([env.checkout(), env.config(), asksBeforeFull(env)]);
    const agents = PROVIDERS.map((provider) => agentStatus(checkout, provider));
    return {
      agents,
      findings: findingsAbout(agents, env),
      auto_sync: config.isOn("majordomus.autosync"),
      ask_before_full,
    };
  },
  text: ({ findings, auto_sync, ask_before_full }, paint) =>
    lines(
      findings.map((finding) => `${statusColumn(finding, paint)}  ${finding.message}`),
      "",
      `Automatic sync is ${onOff(auto_sync)}. Asking for a handover before the window fills is ${
        onOff(ask_before_full)
      }.`,
    ),
});
