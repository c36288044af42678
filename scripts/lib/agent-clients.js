// The coding agents that the tests run, from their makers' packages. Run as a script, it installs those that are
// absent.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const PLATFORM = `linux-${process.arch}`;

const PACKAGES = {
  "claude-code": ["@anthropic-ai/claude-code", "2.1.328", `@anthropic-ai/claude-code-${PLATFORM}/claude`],
  gemini: ["@google/gemini-cli", "0.61.0", ".bin/gemini"],
  codex: ["@openai/codex", "0.169.0", ".bin/codex"],
  copilot: ["@github/copilot", "1.0.102", `@github/copilot-${PLATFORM}/copilot`],
  opencode: ["opencode-ai", "1.18.33", `opencode-${PLATFORM}/bin/opencode`],
  // `@opencode/cli` would bring three builds of 250 MB each.
  opencode2: [`@opencode/cli-${PLATFORM}`, "2.2.5", `@opencode/cli-${PLATFORM}/bin/opencode`],
};

const folder = (name) => join(homedir(), ".cache", "majordomus-tools", "agents", `${name}-${PACKAGES[name][1]}`);

export const clientProgram = (name) => join(folder(name), "node_modules", PACKAGES[name][2]);

/** No install script runs, so nothing of a client starts while the network is there. */
function install(name) {
  const [spec, version] = PACKAGES[name];
  const draft = `${folder(name)}.partial`;
  for (const path of [draft, folder(name)]) rmSync(path, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  const flags = ["--prefix", draft, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  execFileSync("npm", ["install", ...flags, `${spec}@${version}`], { stdio: "inherit" });
  renameSync(draft, folder(name));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const name of Object.keys(PACKAGES)) if (!existsSync(clientProgram(name))) install(name);
}
