// Finds each write that a command makes, be that to a file or through git.
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const READS = /^(rev-parse|rev-list|config|status|ls-files|ls-tree|ls-remote|cat-file|for-each-ref|merge-base)$/;

export function beforeEachWrite(callback) {
  const watch = (module, name, isWrite = () => true) => {
    const real = module[name];
    module[name] = (...args) => {
      if (isWrite(...args)) callback();
      return real(...args);
    };
  };
  for (const name of ["renameSync", "linkSync", "appendFileSync", "rmdirSync"]) watch(fs, name);
  watch(fs, "rmSync", (path) => fs.existsSync(path));
  watch(childProcess, "spawn", (_, args) => !args.some((word) => READS.test(word)));
  syncBuiltinESMExports();
}
