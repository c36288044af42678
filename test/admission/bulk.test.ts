import { Buffer } from "node:buffer";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { shellWord } from "../../src/core/text.ts";
import { deltaOrder, ORDERED_FROM, readBlobs } from "../../src/host/admission/blobs.ts";
import { admitFiles } from "../../src/host/admission/bulk.ts";
import { listFiles } from "../../src/host/admission/listing.ts";
import { Packer } from "../../src/host/admission/packer.ts";
import { Git } from "../../src/host/git/git.ts";
import { importBundled } from "../support/bundled.ts";
import { forged, identityOf, manyFiles, STORE, writeStore } from "../support/stores.ts";
import { onTerminal } from "../support/terminal.ts";
import { body, COMMAND, onDeno, World } from "../support/world.ts";

const world = new World();
const machine = world.clone("a");
const repository = identityOf(machine);
const git = new Git(machine.dir, machine.env);
const sound = manyFiles(repository, { count: 4100 });
const oversize = ({ path }, fill) => ({ path, bytes: Buffer.alloc(160 * 1024 + 1, fill) });

test("diagnostics are the same, in the same order, for any number of threads", () => {
  const spoilers = [forged, (file) => ({ ...file, bytes: file.bytes.subarray(9) }), (file) => oversize(file, "x")];
  const files = sound.map((file, at) => at % 100 === 19 ? spoilers[at % 3](file) : file);
  writeStore(machine, [...files, { path: "notes.txt", bytes: Buffer.from("hello") }]);
  const [alone, ...others] = [1, 2, 3].map((jobs) => machine.json(`continuity verify --jobs ${jobs}`, { status: 10 }));
  assert.equal([alone.backend, alone.records, alone.refused], ["wasm", 4059, 41]);
  const spoiled = files.filter((file, at) => file !== sound[at]).map(({ path }) => path);
  assert.equal(alone.diagnostics.map(({ path }) => path), ["notes.txt", ...spoiled.sort()]);
  for (const other of others) assert.equal(other, alone);
});

test("a worker gives verdicts from the bundle, or on Deno from the source", async () => {
  // Node's loader for TypeScript does not reach into a worker.
  const bulk = onDeno ? { admitFiles } : await importBundled("src/host/admission/bulk.ts");
  writeStore(machine, sound.slice(0, 600).map((file, at) => at % 7 ? file : forged(file)));
  const files = await listFiles(git, STORE);
  // The slower backend leaves a worker the time to start.
  const shared = await bulk.admitFiles(git, files, { repository, detail: "summary", backend: "noble", jobs: 2 });
  const alone = await bulk.admitFiles(git, files, { repository, detail: "summary", jobs: 2 });
  assert.ok(shared.byWorkers > 0);
  assert.is(alone.byWorkers, 0);
  assert.equal(shared.verdicts, alone.verdicts);
});

test("where WebAssembly cannot load, @noble and WebCrypto give the same result", () => {
  writeStore(machine, [...sound.slice(0, 3), forged(sound[3])]);
  // With no memory to give, the engine refuses every module.
  const flag = "--wasm-max-mem-pages=0";
  const command = COMMAND.toSpliced(-1, 0, onDeno ? `--v8-flags=${flag}` : flag);
  const fallen = machine.exec([...command, "continuity", "verify", "--json"]).json;
  assert.equal(fallen, { ...machine.json("continuity verify", { status: 10 }), backend: "noble" });
  assert.equal([fallen.records, fallen.refused], [3, 1]);

  const signer = new World().clone("signer");
  assert.is(signer.exec([...command, "leave"], { input: body() }).status, 0);
  assert.is(signer.json("continuity verify").records, 1);
  assert.equal(signer.exec([...command, "pair", "--json"]).json, signer.json("pair"));
});

test("a long run shows its progress on a terminal and wipes it, and shows none in a pipe", async () => {
  writeStore(machine, sound.slice(0, 1000));
  const slowly = ["continuity", "verify", "--backend", "noble", "--jobs", "1"];
  const { raw } = await onTerminal(machine, [...COMMAND, ...slowly].map(shellWord).join(" "));
  assert.match(raw, /\rVerifying records: \d+ of 1000/);
  assert.ok(raw.lastIndexOf("\r\x1b[K") > raw.lastIndexOf("Verifying"));
  assert.is(machine.run(slowly).stderr, "");
});

test("blobs come whole and in order, with none for those over the bound", async () => {
  const sizes = [0, 1, 160 * 1024 + 1, 160 * 1024, 0, 70_000, 200_000, 300_000, 5, 170_000];
  const written = sizes.map((size, at) => ({ path: `f${at}`, bytes: Buffer.alloc(size, `${at}\n`) }));
  writeStore(machine, written);
  const read = [];
  for await (const { file, bytes } of readBlobs(git, await listFiles(git, STORE))) {
    read.push([file.path, bytes && Buffer.from(bytes).toString()]);
  }
  assert.equal(read, written.map(({ path, bytes }) => [path, bytes.length > 160 * 1024 ? undefined : `${bytes}`]));
});

test("git's output gives the same files wherever it is cut, up to an answer that is no file within the bound", () => {
  const id = "1".repeat(40);
  const contents = Array.from({ length: 150 }, (_, at) => `${at} blob 7\n`.repeat(at % 50 === 49 ? 14_000 : at % 4));
  const answers = contents.map((content) => `${id} blob ${content.length}\n${content}\n`).join("");
  for (const last of [`${id} missing`, `${id} blob ${160 * 1024 + 1}`]) {
    const output = Buffer.from(`${answers}${last}\n${id} blob 1\nx\n`);
    for (const size of [1, 7, 4096, 65_537, output.length]) {
      const [packer, full] = [new Packer(), []];
      for (let at = 0; at < output.length; at += size) packer.take(output.subarray(at, at + size), full);
      const read = [...full, ...packer.flush()].flatMap(({ bytes, spans }) =>
        Array.from(
          { length: spans.length / 2 },
          (_, at) => Buffer.from(bytes.subarray(spans[2 * at], spans[2 * at + 1])),
        )
      );
      assert.equal([packer.stoppedAt, read.map(String)], [last, contents]);
    }
  }
});

test("a large store is read with each delta before its base, and each verdict still meets its file", async () => {
  writeStore(machine, sound.slice(0, 300).map((file, at) => at % 50 ? file : forged(file)));
  const files = await listFiles(git, STORE);
  const order = (await deltaOrder(git, files)).map((at) => files[at].oid);
  const input = `${order.join("\n")}\n`;
  const bases = machine.exec(["git", "cat-file", "--batch-check=%(deltabase)"], { input }).stdout.trim().split("\n");
  assert.equal(order.toSorted(), files.map(({ oid }) => oid).sort());
  assert.ok(bases.filter((base) => order.includes(base)).length > 200);
  assert.ok(bases.every((base, at) => !order.slice(0, at).includes(base)));

  // One small blob under many names takes the store past the size at which it is ordered.
  const oid = machine.exec(["git", "hash-object", "-w", "--stdin"], { input: "{}" }).stdout.trim();
  const filler = Array.from({ length: ORDERED_FROM }, (_, at) => ({
    mode: "100644",
    oid,
    path: `records/${`${at}`.padStart(32, "0")}.json`,
  }));
  const options = { repository, detail: "links", jobs: 1 };
  const { verdicts } = await admitFiles(git, [...files, ...filler], options);
  assert.equal(verdicts.slice(0, files.length), (await admitFiles(git, files, options)).verdicts);
  assert.ok(filler.every(({ path }, at) => verdicts[files.length + at].refusal.path === path));
});

test("a blob that a partial clone lacks is a failure, and is not fetched", () => {
  writeStore(world.remote, sound.slice(0, 2));
  world.remote.git("config", "uploadpack.allowFilter", "true");
  const partial = world.clone("partial", "--filter=blob:none");
  partial.git("fetch", "-q", "origin", `${STORE}:${STORE}`);
  const lacking = () => partial.git("rev-list", "--objects", "--missing=print", STORE).match(/^\?/gm).length;
  assert.is(lacking(), 2);
  assert.is(partial.json("continuity verify", { status: 12 }).error.code, "blob_missing");
  assert.is(lacking(), 2);
});

test.run();
