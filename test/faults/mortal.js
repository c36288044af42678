// Loaded before the command: SIGKILLs it just before its write number DIE_AT, be that to a file or through git.
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import process from "node:process";

const READS = /^(rev-parse|rev-list|config|status|ls-files|ls-tree|ls-remote|cat-file|for-each-ref|merge-base)$/;
let left = Number(process.env.DIE_AT);

function counted(module, name, isWrite = () => true) {
  const real = module[name];
  module[name] = (...args) => {
    if (isWrite(...args) && --left === 0) process.kill(process.pid, "SIGKILL");
    return real(...args);
  };
}

for (const name of ["renameSync", "linkSync", "appendFileSync", "rmdirSync"]) counted(fs, name);
counted(fs, "rmSync", (path) => fs.existsSync(path));
counted(childProcess, "spawn", (_, args) => !args.some((word) => READS.test(word)));
syncBuiltinESMExports();
