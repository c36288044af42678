// The yardstick: a store verified in plain Node, on one thread, with OpenSSL and one key object for each signer.
// It checks the id, key, signature and repository, and neither the shape, portability nor lineage.
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { createHash, createPublicKey, verify } from "node:crypto";
import process from "node:process";

const [folder, repository] = process.argv.slice(2);
const DOMAIN = "majordomus-continuity-record/v1\n";

const git = (input, ...args) => execFileSync("git", args, { cwd: folder, input, maxBuffer: Infinity });
const h32 = (data) => createHash("sha256").update(data).digest("hex").slice(0, 32);

function canonical(value) {
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  return `{${Object.keys(value).sort().map((name) => `"${name}":${canonical(value[name])}`)}}`;
}

const keys = new Map();
function keyFor(hex) {
  let known = keys.get(hex);
  if (!known) {
    const raw = Buffer.from(hex, "hex");
    const jwk = { kty: "OKP", crv: "Ed25519", x: raw.toString("base64url") };
    keys.set(hex, known = { node: h32(raw), key: createPublicKey({ key: jwk, format: "jwk" }) });
  }
  return known;
}

function isSound(path, { id, public_key, signature, record }) {
  const signed = Buffer.from(DOMAIN + canonical(record));
  const { node, key } = keyFor(public_key);
  return path === `records/${id}.json` && id === h32(signed.subarray(DOMAIN.length)) && node === record.device.node
    && record.repository === repository && verify(null, signed, key, Buffer.from(signature, "hex"));
}

const listing = git("", "ls-tree", "-r", "refs/majordomus/continuity").toString().replace(/^\d+ blob /gm, "");
const output = git(listing, "cat-file", "--buffer", "--batch=%(objectsize) %(rest)");
const result = { records: 0, refused: 0 };
for (let at = 0; at < output.length;) {
  const start = output.indexOf("\n", at) + 1;
  const [size, path] = output.toString("latin1", at, start - 1).split(" ");
  at = start + Number(size) + 1;
  result[isSound(path, JSON.parse(output.toString("utf8", start, at))) ? "records" : "refused"]++;
}
console.log(JSON.stringify(result));
