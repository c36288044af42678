// The steps that scenarios are told in, and records from devices that exist only in a test.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as assert from "uvu/assert";
import { h32 } from "../../src/core/crypto/digest.ts";
import { toHex } from "../../src/core/crypto/hex.ts";
import { publicKeyOf } from "../../src/core/crypto/signatures.ts";
import { seal } from "../../src/core/record/seal.ts";
import { assertPlanShape } from "./plan-shape.ts";
import { readyMade } from "./ready-made.ts";
import { signerNamed } from "./stores.ts";
import { body, World } from "./world.ts";

export const STORE = "refs/majordomus/continuity";
export const MESH = ".ai/repo/mesh/majordomus.yaml";

export const meshOf = (...keys) => `schema: mesh/v1\ntrust:\n  allow:\n${keys.map((key) => `    - ${key}\n`).join("")}`;

/** Writes the file that `continuity device --label` would, without the cost of a process. Gives the public key. */
function giveKey({ home }, label) {
  const { seed, publicKey } = signerNamed(home);
  const file = { schema: "majordomus-mesh-identity/v1", secret_key: seed.toString("hex"), display_name: label };
  const folder = join(home, ".local/state/majordomus");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(join(folder, "node.json"), JSON.stringify({ ...file, created_at: "2026-05-04T09:00:00Z" }), {
    mode: 0o600,
  });
  return publicKey.toString("hex");
}

/** Clones of one remote, each with a labelled key that the default branch trusts. */
export const team = readyMade((...names) => {
  const world = new World();
  const machines = names.map((name) => {
    const machine = world.clone(name);
    return Object.assign(machine, { key: giveKey(machine, name) });
  });
  machines[0].commit({ [MESH]: meshOf(...machines.map(({ key }) => key)) });
  merge(...machines);
  return [world, ...machines];
});

/** Commits and pushes what the first machine has, and has the others pull it. */
export function merge(from, ...others) {
  if (from.git("status", "--porcelain")) from.commit();
  from.git("push", "-q", "origin", "HEAD");
  for (const machine of others) machine.git("pull", "-q", "--ff-only");
}

/** Hands over, publishes and syncs. Gives the record's id. */
export const leave = (machine, state, ...flags) =>
  machine.json(["leave", ...flags], { input: body(state) }).publish.record.id;

/** The same with no sync. */
export function publish(machine, state, ...flags) {
  machine.json("handover", { input: body(state) });
  return machine.json(["continuity", "publish", ...flags]).record.id;
}

export const sync = (machine, ...flags) => machine.json(["continuity", "sync", ...flags]);

/** A plan that must have this verdict, the exit status that goes with it, and the published shape. */
export function plan(machine, verdict, ...flags) {
  const { json, status } = machine.run(["continuity", "plan", "--json", ...flags]);
  assert.is(json.status, verdict, JSON.stringify(json));
  assert.is(status, ["ready", "ready_with_warnings", "nothing_to_resume"].includes(verdict) ? 0 : 10);
  assertPlanShape(json);
  return json;
}

export const codes = (items) => items.map(({ code }) => code.replace("continuity.", ""));

/** The ids of the files in a machine's store. */
export const held = (machine, ref = STORE) =>
  machine.git("ls-tree", "-r", "--name-only", ref).match(/[0-9a-f]{32}/g) ?? [];

export const storedRecord = (machine, id) => JSON.parse(machine.git("show", `${STORE}:records/${id}.json`)).record;

/** By path, the content of every file under a folder, but for a home's cache, to which any command may add. */
export function snapshot(folder) {
  const paths = readdirSync(folder, { recursive: true }).sort()
    .filter((path) => statSync(join(folder, path)).isFile() && !path.includes(".cache/majordomus/"));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), "latin1")]));
}

/** Writes straight into a store, as anyone who can push could. A null content deletes. */
export function tamper(machine, files, ref = STORE) {
  const tip = machine.git("for-each-ref", "--format=%(objectname)", ref);
  const changes = files.map(([path, content]) =>
    content === null
      ? `D ${path}\n`
      : `M 100644 inline ${path}\ndata ${Buffer.byteLength(content)}\n${content}\n`
  );
  const opening = `commit ${ref}\ncommitter test <test@example.com> 0 +0000\ndata 0\n${tip && `from ${tip}\n`}`;
  assert.is(machine.exec(["git", "fast-import", "--quiet"], { input: opening + changes.join("") }).status, 0);
}

/** A device that can sign anything for the repository that `machine` is a clone of, at its HEAD. */
export async function signer(label, machine) {
  const seed = new Uint8Array(createHash("sha256").update(label).digest());
  const key = await publicKeyOf(seed);
  const { repository, head } = machine.json("continuity status");
  const device = { node: await h32(key), label };
  return {
    key: toHex(key),
    /** Gives `{id, line, file}`. `after` is an earlier result; any other option replaces that member. */
    async sign(
      { after, text = body(label), at = `${new Date().toISOString().slice(0, 19)}Z`, source, ...members } = {},
    ) {
      const { stored, path, bytes } = await seal({
        schema: "majordomus-continuity/v1",
        repository,
        device,
        episode: "none",
        line: after?.line,
        parent: after?.id,
        published_at: at,
        producer: "0.0.0",
        source: { branch: "main", head, working_tree: "clean", changed_total: 0, ...source },
        handover: { id: await h32(text), created_at: at, body: text },
        ...members,
      }, seed);
      return { id: stored.id, line: stored.record.line ?? stored.id, file: [path, new TextDecoder().decode(bytes)] };
    },
  };
}
