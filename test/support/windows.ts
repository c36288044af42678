import { providerNamed } from "../../src/agents/index.ts";
import { withHooks } from "../../src/agents/settings/hooks.ts";
import { withServer } from "../../src/agents/settings/server.ts";

/** Rewrites an agent's installed settings as an install on Windows would. */
export function forWindows(machine, name) {
  const provider = providerNamed(name);
  const { file, serverFile } = provider.wiring;
  machine.write(file, withHooks(provider, file, machine.read(file), { everyTool: false, platform: "win32" }));
  machine.write(serverFile, withServer(provider.wiring, machine.read(serverFile), "win32"));
}
