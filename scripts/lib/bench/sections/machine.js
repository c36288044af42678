import { execFileSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import process from "node:process";
import { ltsNode } from "../runtimes.js";

const versionOf = (program) => /\d+\.\d+\.\d+/.exec(execFileSync(program, ["--version"], { encoding: "utf8" }))[0];

export default () =>
  `Measured on ${availableParallelism()} cores (${cpus()[0].model.trim()}) with Node ${process.versions.node} and ${
    versionOf(ltsNode())
  }, `
  + `Deno ${versionOf("node_modules/.bin/deno")} and git ${versionOf("git")}.`;
