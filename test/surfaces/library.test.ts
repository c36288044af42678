// The package as a dependency: a folder that holds only what is shipped, and programs that import it by name.
import { cpSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { leave, team } from "../support/journey.ts";
import { ROOT } from "../support/shared.ts";
import { identityOf, manyFiles, writeStore } from "../support/stores.ts";
import { onDeno } from "../support/world.ts";

const [world, laptop, desktop] = team("laptop", "desktop");
const id = leave(laptop, "Rows parse.");
const consumer = desktop.at(world.machine("consumer").dir);
for (const shipped of ["dist", "package.json"]) {
  cpSync(join(ROOT, shipped), consumer.path("node_modules/majordomus-continuity", shipped), { recursive: true });
}
consumer.write("package.json", JSON.stringify({ type: "module", dependencies: { "majordomus-continuity": "*" } }));

/** Runs a program in the consumer's folder, and gives the JSON that it prints. It has to end by itself. */
function printed(program, cwd = desktop.dir) {
  consumer.write("main.js", `const cwd = ${JSON.stringify(cwd)};\n${program}`);
  const result = consumer.exec([process.execPath, ...onDeno ? ["run", "-A"] : [], "main.js"]);
  assert.equal([result.status, result.stderr], [0, ""]);
  return result.json;
}

function typeErrors(program, moduleResolution = "nodenext") {
  consumer.write("main.ts", program);
  const module = moduleResolution === "bundler" ? "preserve" : moduleResolution;
  const compilerOptions = { strict: true, noEmit: true, target: "es2022", types: [], module, moduleResolution };
  consumer.write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["main.ts"] }));
  const { status, stdout, stderr } = consumer.exec([join(ROOT, "node_modules/.bin/tsc")]);
  return status === 0 ? "" : `${status}: ${stdout}${stderr}`;
}

test("it exports only what it promises", () => {
  const names = printed(`
    const modules = [await import("majordomus-continuity"), await import("majordomus-continuity/core")];
    const inner = await import("majordomus-continuity/dist/majordomus.js").then(() => "open", () => "closed");
    console.log(JSON.stringify([...modules.map(Object.keys), inner]));`);
  assert.equal(names, [["Failure", "run"], ["admit"], "closed"]);
});

test("run gives what the command prints, and throws a Failure where it would print an error", () => {
  const [arrived, trust, failures] = printed(`
    import { Failure, run } from "majordomus-continuity";
    const failure = (...call) => run(...call).catch((error) => error instanceof Failure && [error.kind, error.code]);
    console.log(JSON.stringify([await run("arrive", {}, { cwd }), await run("continuity.trust.list", {}, { cwd }), [
      await failure("continuity.show", { record: "f".repeat(32) }, { cwd }),
      await failure("continuity.log", { limit: 0 }, { cwd }),
      await failure("continuity.trust.add", {}, { cwd }),
      await failure("continuity.status", {}),
    ]]));`);
  assert.equal([arrived.resumed, arrived.position.record], [true, id]);
  assert.equal(trust, desktop.json("continuity trust list"));
  const { code } = consumer.run("continuity status --json").json.error;
  assert.equal(failures, [["missing", "record_unknown"], ["usage", "usage"], ["usage", "usage"], ["missing", code]]);
});

test("env is the whole environment, so one process can act as two devices", () => {
  const labels = printed(`
    import { run } from "majordomus-continuity";
    const devices = ${
      JSON.stringify([laptop.env, desktop.env])
    }.map((env) => run("continuity.device", {}, { cwd, env }));
    console.log(JSON.stringify((await Promise.all(devices)).map(({ device }) => device.label)));`);
  assert.equal(labels, ["laptop", "desktop"]);
});

test("a store large enough for workers is verified from inside another program", () => {
  const large = world.clone("large");
  writeStore(large, manyFiles(identityOf(large), { count: 6000 }));
  const { ok, records, backend } = printed(
    `import { run } from "majordomus-continuity";
    console.log(JSON.stringify(await run("continuity.verify", { ignore_trust: true, jobs: 2 }, { cwd })));`,
    large.dir,
  );
  assert.equal([ok, records, backend], [true, 6000, "wasm"]);
});

test("the core admits a record, refuses an altered one, and rejects misuse", () => {
  const text = laptop.git("show", `refs/majordomus/continuity:records/${id}.json`);
  const [sound, altered, misuse] = printed(`
    import { admit } from "majordomus-continuity/core";
    const [path, text, repository] = ${JSON.stringify([`records/${id}.json`, text, identityOf(laptop)])};
    const judge = (text) => admit({ path, bytes: new TextEncoder().encode(text) }, { repository });
    const misuse = await admit({ path, bytes: text }, { repository }).catch(({ name }) => name);
    console.log(JSON.stringify([await judge(text), await judge(text.replace("Rows", "Cows")), misuse]));`);
  assert.equal(
    [sound.stored.public_key, altered.refusal.code, misuse],
    [laptop.key, "continuity.id_mismatch", "TypeError"],
  );
});

test("the declarations need no other package, and know each operation's input and output", () => {
  const program = `
    import { Failure, type Operations, run } from "majordomus-continuity";
    import { admit, type StoredRecord } from "majordomus-continuity/core";
    const plan: Operations["continuity.plan"]["output"] = await run("continuity.plan", { record: "3fa9" }, { cwd: "." });
    export const label: string | undefined = plan.record?.device.label;
    export const codeOf = (error: unknown): string => error instanceof Failure ? error.code : "";
    const admission = await admit({ path: "", bytes: new Uint8Array() }, { repository: "" });
    export const outcome: StoredRecord | string = "stored" in admission ? admission.stored : admission.refusal.code;
    // @ts-expect-error: no such verdict
    plan.status === "fine";
    // @ts-expect-error: the reason is required
    run("decision.add", { title: "Stream" });
    // @ts-expect-error: for the command line only
    run("finish", { verify_command: "true" });
    // @ts-expect-error: for the command line only
    run("continuity.withdraw", {});
    // @ts-expect-error: a body is text
    "stored" in admission && admission.stored.record.handover.body.toFixed();`;
  assert.equal([typeErrors(program), typeErrors(program, "bundler")], ["", ""]);
});

test.run();
