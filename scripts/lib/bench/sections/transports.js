import * as assert from "uvu/assert";
import { leave, sync, team } from "../../../../test/support/journey.ts";
import { withHttp, withMcp } from "../../../../test/support/server.ts";
import { duration, paired, table } from "../timing.js";

export default function({ runs }) {
  const [, laptop, desktop] = team("laptop", "desktop");
  const id = leave(laptop);
  sync(desktop);
  const holds = ({ record }) => assert.is(record.id, id);
  return withMcp(desktop, (mcp) =>
    withHttp(desktop, async (http) => {
      const transports = {
        "Command line, a new process": () => holds(desktop.json("continuity plan")),
        "MCP, a running server": async () => holds((await mcp.call("continuity_plan", {})).structuredContent),
        "HTTP, a running server": async () => holds((await http.get("continuity/plan")).json),
      };
      const { ms } = await paired(4 * runs, transports);
      return table(["`plan`, one offer", "Time"], ...Object.keys(transports).map((name) => [name, duration(ms(name))]));
    }));
}
