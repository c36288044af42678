// The process behind warm-command.ts. It runs each command line that it is sent, until the test has gone.
import { Buffer } from "node:buffer";
import process from "node:process";
import { Readable, Writable } from "node:stream";
import { setImmediate } from "node:timers";
import { receive, send } from "./messages.js";

// The built src/surfaces/cli/run.ts, or a module that wraps it. From there the product finds its workers, and the
// program that hooks should start.
const { runCommandLine } = await import(process.argv[2] ?? "../../dist/chunks/commands.js");

const [REQUESTS, ANSWERS] = [3, 4];

function collector() {
  const chunks = [];
  const write = (chunk, _encoding, done) => {
    chunks.push(chunk);
    done();
  };
  return Object.assign(new Writable({ write }), { text: () => Buffer.concat(chunks).toString() });
}

async function runNext() {
  const request = receive(REQUESTS);
  if (!request) return;
  const { words, folder, variables, input, now } = request;
  const [stdout, stderr] = [collector(), collector()];
  let status = null;
  // As with a process of its own, a command has ended only when nothing that it began is still pending.
  process.once("beforeExit", () => {
    // A test may unmount the folder.
    process.chdir("/");
    send(ANSWERS, { status, stdout: stdout.text(), stderr: stderr.text() });
    setImmediate(runNext);
  });
  // A file that a command line names is opened from the process's folder.
  process.chdir(folder);
  status = await runCommandLine(words, {
    directory: process.cwd(),
    variables,
    streams: { stdin: Readable.from([Buffer.from(input, "base64")]), stdout, stderr },
    now: () => now ? new Date(now) : new Date(),
  });
}

runNext();
