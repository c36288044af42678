// A second writer of the format, on node:crypto and git alone. It signs whatever it is given, sound or not.
import { Buffer } from "node:buffer";
import { createHash, createPrivateKey, createPublicKey, sign, verify } from "node:crypto";
import * as assert from "uvu/assert";
import { body } from "./world.ts";

export const STORE = "refs/majordomus/continuity";
export const SIGNING_DOMAIN = "majordomus-continuity-record/v1\n";

export const h32 = (data) => createHash("sha256").update(data).digest("hex").slice(0, 32);

/** RFC 8410's wrapping of a bare seed. */
const PKCS8 = Buffer.from("302e020100300506032b657004220420", "hex");

export function signerNamed(label) {
  const seed = createHash("sha256").update(label).digest();
  const key = createPrivateKey({ key: Buffer.concat([PKCS8, seed]), format: "der", type: "pkcs8" });
  const publicKey = createPublicKey(key).export({ format: "der", type: "spki" }).subarray(-32);
  return { seed, key, publicKey, device: { node: h32(publicKey), label } };
}

const sorted = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.keys(value).sort().map((key) => [key, value[key]])) : value;

export const canonicalOf = (record) => JSON.stringify(record, sorted);

/** The members of a file that come before its record. */
export function sealOf(canonical, { key, publicKey }) {
  const signature = sign(null, Buffer.from(SIGNING_DOMAIN + canonical), key);
  return { id: h32(canonical), public_key: publicKey.toString("hex"), signature: signature.toString("hex") };
}

/** Whether a file's ids and signature hold, by OpenSSL. */
export function isSealed({ id, public_key, signature, record }) {
  const [canonical, raw] = [canonicalOf(record), Buffer.from(public_key, "hex")];
  const key = createPublicKey({ key: { kty: "OKP", crv: "Ed25519", x: raw.toString("base64url") }, format: "jwk" });
  return id === h32(canonical) && record.device.node === h32(raw) && record.handover.id === h32(record.handover.body)
    && verify(null, Buffer.from(SIGNING_DOMAIN + canonical), key, Buffer.from(signature, "hex"));
}

export function fileOf(record, signer) {
  const stored = { ...sealOf(canonicalOf(record), signer), record };
  return { stored, path: `records/${stored.id}.json`, bytes: Buffer.from(`${JSON.stringify(stored, null, 2)}\n`) };
}

/** A record with every member that the format has. */
export function fullRecord(repository, { device }, text = body()) {
  const [branch, head, at] = ["feature/import", "c".repeat(40), "2026-05-04T09:30:00Z"];
  return {
    schema: "majordomus-continuity/v1",
    repository,
    device: { ...device },
    session: "s-1",
    episode: "open",
    line: "a".repeat(32),
    parent: "b".repeat(32),
    published_at: at,
    producer: "0.1.0",
    source: { branch, head, working_tree: "dirty", changed: ["src/a.ts"], changed_total: 1, fingerprint: h32("tree") },
    task: { id: "t-1", title: "Import ledgers", profile: "feature", scope: ["src"], outcome: "partial" },
    decisions: [{ title: "Stream the rows", text: "Why: a file can outgrow memory.\n" }],
    handover: {
      id: h32(text),
      task: "t-1",
      issue: "41",
      milestone: "m1",
      branch,
      head,
      created_at: at,
      name: "h.md",
      body: text,
    },
  };
}

const WORDS = `and but on when the this that now still ledger row column import export reader writer limit key test
  build naïve "total" \`flag\` breaks works moved added dropped review schema batch retry of with from`.split(/\s+/);

/** Gives a function that makes up so many words, the same ones in every run. */
export function proseWriter() {
  let state = 7;
  const word = () => WORDS[(state = state * 48271 % 2147483647) % WORDS.length];
  return (words) => Array.from({ length: words }, (_, at) => word() + (at % 12 === 11 ? "\n" : " ")).join("");
}

/** `count` sound files of about 2.5 KB, in lines `depth` deep, which the signers continue in turn. */
export function manyFiles(repository, { count, signers = 4, depth = 20, head = "c".repeat(40) }) {
  const team = Array.from({ length: signers }, (_, number) => signerNamed(`device ${number}`));
  const prose = proseWriter();
  let previous;
  return Array.from({ length: count }, (_, number) => {
    const signer = team[number % signers];
    const record = fullRecord(repository, signer, body(`${number}. ${prose(110)}`, prose(25)));
    const parent = number % depth > 0 ? previous : undefined;
    Object.assign(record, { episode: "none", parent: parent?.id, line: parent && (parent.record.line ?? parent.id) });
    record.source.branch = record.handover.branch = `work/${Math.floor(number / depth)}`;
    record.source.head = record.handover.head = head;
    record.decisions[0].text = `Why: ${prose(20)}\n`;
    const { stored, path, bytes } = fileOf(record, signer);
    previous = stored;
    return { path, bytes };
  });
}

/** The same file with one digit of its signature changed. */
export const forged = ({ path, bytes }) => ({
  path,
  bytes: Buffer.from(bytes.toString().replace(/(?<="signature": "\w{70})\w/, (digit) => digit === "0" ? "1" : "0")),
});

/** Makes `{path, bytes, mode?}` files the whole store of a machine's repository. */
export function writeStore(machine, files) {
  const stream = files.flatMap(({ path, bytes, mode = "100644" }) => [
    Buffer.from(`M ${mode} inline ${path}\ndata ${bytes.length}\n`),
    bytes,
  ]);
  const commit = Buffer.from(`commit ${STORE}\ncommitter test <test@example.com> 1777000000 +0000\ndata 0\n`);
  const input = Buffer.concat([commit, ...stream]);
  const { status, stderr } = machine.exec(["git", "fast-import", "--quiet", "--force"], { input });
  assert.is(status, 0, stderr);
}

export const identityOf = (machine) =>
  h32(`majordomus-mesh-repository/v1\nroots\n${machine.git("rev-list", "--max-parents=0", "HEAD")}`);
