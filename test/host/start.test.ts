// What a command keeps in the user's cache to start sooner, and what it does not load.
import { Buffer } from "node:buffer";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent } from "../support/agents.ts";
import { snapshot } from "../support/journey.ts";
import { devices } from "../support/private.ts";
import { body, BUNDLE, temporaryFolder, useOwnProcesses, World } from "../support/world.ts";

useOwnProcesses();

const cacheOf = ({ home }, name = "") => join(home, ".cache/majordomus", name);

test("compiled code is kept, settles after a few runs, and is replaced when it is damaged", () => {
  const machine = new World().clone("a");
  const [expected, path] = [machine.run("status").stdout, cacheOf(machine, "queries-status")];
  const runs = () => Array.from({ length: 5 }, () => machine.run("status")).map((run) => run.stdout + run.stderr);
  assert.equal(runs(), Array(5).fill(expected));
  const settled = snapshot(cacheOf(machine));
  runs();
  assert.equal(snapshot(cacheOf(machine)), settled);

  const sound = readFileSync(path);
  for (const damaged of [Buffer.from(sound).fill(7, 5000, 9000), sound.subarray(0, 9000), Buffer.alloc(0)]) {
    writeFileSync(path, damaged);
    assert.equal([machine.run("status").stdout, readFileSync(path).equals(damaged)], [expected, false]);
  }
});

test("another build of the same length is not run from the first one's compiled code", () => {
  const [machine, folder] = [new World().clone("a"), temporaryFolder()];
  cpSync(dirname(BUNDLE), folder, { recursive: true });
  const status = () => machine.exec([process.execPath, join(folder, "majordomus.cjs"), "status"]).stdout;
  assert.match(status(), "no handover");
  const script = join(folder, "chunks/queries.js");
  const changed = readFileSync(script, "utf8").replaceAll("no handover", "no HANDOVER");
  writeFileSync(script, changed.replace(/(?<=\/\*code )\w{16}/, "0".repeat(16)));
  assert.match(status(), "no HANDOVER");
});

test("both entries give the same answer, with a cache that cannot be written or a home that is not there", () => {
  const machine = new World().clone("a");
  const expected = machine.run("status").stdout;
  rmSync(cacheOf(machine), { recursive: true });
  writeFileSync(join(machine.home, ".cache/majordomus"), "in the way");
  const gone = join(machine.home, "gone");
  for (const entry of ["majordomus.js", "majordomus.cjs"]) {
    for (const HOME of [machine.home, gone]) {
      const command = [process.execPath, join(dirname(BUNDLE), entry), "status"];
      const { status, stdout, stderr } = machine.exec(command, { env: { HOME } });
      assert.equal([status, stdout, stderr], [0, expected, ""]);
    }
  }
  assert.not(existsSync(gone));
});

test("removing everything removes the cache too", () => {
  const machine = new World().clone("a");
  machine.json("setup --provider claude-code");
  assert.ok(existsSync(cacheOf(machine, "commands-other")));
  machine.json("capture uninstall --all");
  assert.not(existsSync(cacheOf(machine)));
});

test("the public key that is kept is only ever that of the secret key", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  const keyOf = (machine) => machine.json("continuity device").public_key;
  assert.equal([keyOf(laptop), keyOf(desktop)], [laptop.key, desktop.key]);
  const path = cacheOf(laptop, "public-key");
  const kept = readFileSync(path, "latin1");
  for (const wrong of [readFileSync(cacheOf(desktop, "public-key")), kept.replace(laptop.key, desktop.key), ""]) {
    writeFileSync(path, wrong, "latin1");
    assert.is(keyOf(laptop), laptop.key);
  }
});

const TELLS_OF_WASM = `for (const name of ["Module", "compile", "instantiate"]) {
  const tell = (how) => (...args) => (console.error("WebAssembly"), how(...args));
  WebAssembly[name] = new Proxy(WebAssembly[name], { apply: tell(Reflect.apply), construct: tell(Reflect.construct) });
}`;

test("WebAssembly is loaded only where something is signed or checked", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  const probe = join(temporaryFolder(), "probe.cjs");
  writeFileSync(probe, TELLS_OF_WASM);
  const loads = (machine, line, input = "") =>
    machine.run(line, { input, env: { NODE_OPTIONS: `--require ${probe}` } }).stderr.includes("WebAssembly");
  assert.equal([loads(laptop, "leave --private", body()), loads(desktop, "arrive")], [true, true]);
  desktop.write("edited.txt", "1");
  const agent = new Agent("claude-code", desktop);
  const hooks = ["start", "prompt", "tool", "stop", "end"].map((at) => [agent.arguments(at), agent.payload(at)]);
  const commands = ["status", "continuity status", "sync", "context", "preflight"].map((line) => [line]);
  assert.equal([...hooks, ...commands].filter(([line, input]) => loads(desktop, line, input)), []);
});

test.run();
