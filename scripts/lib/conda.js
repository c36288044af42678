// Programs from conda-forge, each in a folder of its own in the user's cache.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import process from "node:process";

/** Installs the packages unless that is done, and gives the folder of their programs. */
export function condaPrograms(...packages) {
  const prefix = join(homedir(), ".cache", "majordomus-tools", packages.join("+").replaceAll("=", "-"));
  const finished = join(prefix, "installed");
  if (!existsSync(finished)) {
    rmSync(prefix, { recursive: true, force: true });
    const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", ...packages];
    const { status, error } = spawnSync("micromamba", args, { stdio: ["ignore", 2, 2] });
    if (status !== 0) {
      console.error(`${packages.join(", ")} could not be installed.${error ? " Put micromamba on your PATH." : ""}`);
      process.exit(1);
    }
    writeFileSync(finished, "");
  }
  return join(prefix, "bin");
}

if (process.argv[1] === import.meta.filename) console.log(condaPrograms(...process.argv.slice(2)));
