// A clone with automatic sync and an open session, for the tests of the real watcher.
import process from "node:process";
import { Agent } from "../support/agents.ts";
import { devices } from "../support/private.ts";
import { answered, waitUntil } from "../support/watcher.ts";
import { useOwnProcesses } from "../support/world.ts";

export function watched(env = {}) {
  const [world, laptop] = devices(2, "laptop", "desktop");
  laptop.git("config", "majordomus.autoSync", "true");
  const agent = new Agent("claude-code", laptop);
  // A watcher whose parent lives on would stay in the table of processes after its end.
  useOwnProcesses();
  agent.send("start", {}, { env });
  answered(laptop);
  return { world, laptop, agent };
}

export const onRemote = ({ remote }) => remote.git("for-each-ref", "refs/majordomus");

export function reachesRemote(world, change) {
  const before = onRemote(world);
  change();
  waitUntil(() => onRemote(world) !== before, `${change} reaches the remote`);
}

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export const ends = (pid) => waitUntil(() => !isAlive(pid), "the watcher ends");

export const complaints = (machine) =>
  machine.run("doctor --json").json.findings.filter(({ check, status }) => check === "watcher" && status !== "ok")
    .map(({ message }) => message).join("\n");
