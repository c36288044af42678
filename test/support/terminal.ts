// A program on a real pseudo-terminal, by way of script(1), and a person who answers it.
import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { shellWord } from "../../src/core/text.ts";

const PATIENCE_MS = 120_000;

/** Makes `majordomus` a command of the machine's shells. */
export function putOnPath(machine) {
  const bin = join(machine.home, "bin");
  mkdirSync(bin);
  const script = `#!/bin/sh\nexec ${machine.command.map(shellWord).join(" ")} "$@"\n`;
  writeFileSync(join(bin, "majordomus"), script, { mode: 0o755 });
  machine.env.PATH = `${bin}:${machine.env.PATH}`;
  return machine;
}

/**
 * Runs a shell command line. Each step is `[pattern, keys]`: the keys are typed once the pattern has appeared since the
 * step before. Gives the exit status, what was shown with its escapes as `raw`, and without them as `text`.
 */
export function onTerminal(machine, line, steps = [], env = {}) {
  const options = { cwd: machine.dir, env: { ...machine.env, TERM: "xterm", ...env } };
  const child = spawn("script", ["-qec", `stty cols 80 rows 50; ${line}`, "/dev/null"], options);
  const plain = (shown) => stripVTControlCharacters(shown).replaceAll("\r", "");
  const waiting = [...steps];
  let [raw, answered] = ["", 0];
  child.stdout.setEncoding("utf8").on("data", (shown) => {
    raw += shown;
    if (!waiting[0]?.[0].test(plain(raw.slice(answered)))) return;
    answered = raw.length;
    child.stdin.write(waiting.shift()[1]);
  });
  const timer = setTimeout(() => child.kill("SIGKILL"), PATIENCE_MS);
  return new Promise((done, failed) =>
    child.on("close", (status) => {
      clearTimeout(timer);
      if (waiting.length > 0) failed(new Error(`${waiting[0][0]} did not appear in:\n${plain(raw)}`));
      else done({ status, raw, text: plain(raw) });
    })
  );
}
