// Loaded before the command: plays an editor or a build tool at the worst moment. MEDDLE is JSON: `before` is a pattern
// for a call, and just before the first that matches, `shell` is run.
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import process from "node:process";

const moments = JSON.parse(process.env.MEDDLE);

for (const [module, name] of [[fs, "renameSync"], [fs, "linkSync"], [childProcess, "spawn"]]) {
  const real = module[name];
  module[name] = (...args) => {
    const call = [name, ...args.slice(0, 2).flat()].join(" ");
    const at = moments.findIndex(({ before }) => new RegExp(before).test(call));
    if (at >= 0) childProcess.execSync(moments.splice(at, 1)[0].shell);
    return real(...args);
  };
}
syncBuiltinESMExports();
