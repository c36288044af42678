// What a user's hooks and MCP server cost in a folder that is not set up, from the shell that an agent starts.
import * as assert from "uvu/assert";
import { Agent } from "../../../../test/support/agents.ts";
import { World } from "../../../../test/support/world.ts";
import { bareNode, duration, paired, table, times } from "../timing.js";

export default async function measure({ runs }) {
  const world = new World();
  const machine = world.clone("set-up");
  machine.json("setup --hands-off --provider claude-code,cursor");
  const other = machine.at(world.clone("other").dir);
  const hook = (name, at) => {
    const agent = new Agent(name, other);
    const [command, input] = [agent.installed(at), agent.payload(at)];
    return () => assert.is(other.exec(["sh", "-c", command], { input }).stdout, "");
  };
  const { command, args } = JSON.parse(machine.at(machine.home).read(".claude.json")).mcpServers.majordomus;
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" })}\n`;
  const rows = {
    "Bare Node, an empty module": bareNode(other),
    "Start hook": hook("claude-code", "start"),
    "Hook after a tool": hook("claude-code", "tool"),
    "End hook": hook("claude-code", "end"),
    "Cursor's hook, with the folder only in its payload": hook("cursor", "tool"),
    "MCP server, listing no tools": () => assert.equal(other.exec([command, ...args], { input }).json.result.tools, []),
  };
  const { ms, ratio } = await paired(runs * 8, rows);
  const names = Object.keys(rows);
  return table(
    ["Run", "Time", "Of bare"],
    ...names.map((name) => [name, duration(ms(name)), times(ratio(name, names[0]))]),
  );
}
