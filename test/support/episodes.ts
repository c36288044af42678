// A coding agent's hooks, and the local state that they leave.
import { existsSync, readdirSync, statSync } from "node:fs";
import * as assert from "uvu/assert";
import { parseFrontMatter } from "../../src/core/state/fields.ts";

export const STATE = ".ai/local/state";
export const DAY = 24 * 60;

const NAMES = { start: "SessionStart", compact: "PreCompact", end: "SessionEnd" };

export const hookLine = (event) => `capture session --provider claude-code --event ${event}`;
export const payload = (event, session_id, reason = "clear") =>
  JSON.stringify({ session_id, hook_event_name: NAMES[event], ...event === "end" && { reason } });

/** Gives what the hook did: `context` (the briefing), `handover` and `checkpoint`. */
export const hook = (machine, event, session, reason?) =>
  machine.json(hookLine(event), { input: payload(event, session, reason) });

export const briefed = (machine, session) => hook(machine, "start", session).context;

/** The options that make a command part of a Claude Code session. */
export const inside = (session, input = "") => ({ input, env: { CLAUDE_CODE_SESSION_ID: session } });

export function names(machine, folder) {
  const path = machine.path(STATE, folder);
  return existsSync(path) ? readdirSync(path).filter((name) => !name.startsWith(".")).sort() : [];
}

export const record = (machine, path) => parseFrontMatter(machine.read(path));
export const envelopes = (machine) =>
  names(machine, "sessions").map((name) => record(machine, `${STATE}/sessions/${name}`).fields);

export function ledger(machine, event?) {
  const entries = machine.read(`${STATE}/ledger.jsonl`).trimEnd().split("\n").map((line) => JSON.parse(line));
  return entries.filter((entry) => !event || entry.event === event);
}

export function appendLedger(machine, ...entries) {
  const path = `${STATE}/ledger.jsonl`;
  const before = existsSync(machine.path(path)) ? machine.read(path) : "";
  machine.write(path, before + entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
}

export const minutesAgo = (minutes, from = Date.now()) =>
  `${new Date(from - minutes * 60_000).toISOString().slice(0, 19)}Z`;

/** Lets time pass, by moving every time in local state back. */
export function pass(machine, minutes) {
  for (const name of readdirSync(machine.path(STATE), { recursive: true })) {
    const path = `${STATE}/${name}`;
    if (!statSync(machine.path(path)).isFile()) continue;
    const text = machine.read(path).replace(/\d{4}-\d\d-\d\dT[\d:]{8}Z/g, (at) => minutesAgo(minutes, Date.parse(at)));
    machine.write(path, text);
  }
}

export function writeContinuity(machine, state) {
  const whole = { schema: "majordomus-continuity-local/v1", worktree: machine.dir, branches: {}, offers: [], ...state };
  machine.write(`${STATE}/continuity.json`, JSON.stringify(whole));
}

export const offer = (more = {}) => ({
  record: "ab".repeat(16),
  device: "desktop",
  branch: "main",
  published_at: minutesAgo(30),
  ...more,
});

export const findings = (machine, status, exit) =>
  machine.json("doctor", { status: exit }).findings.filter((finding) => finding.status === status);

export function holds(text, ...parts) {
  for (const part of parts) assert.ok(text.includes(part), `"${part}" is missing from:\n${text}`);
}

export function lacks(text, ...parts) {
  for (const part of parts) assert.not(text.includes(part), `"${part}" is in:\n${text}`);
}
