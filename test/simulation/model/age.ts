// Opens an age file with a device's key, as age-encryption.org/v1 describes it for X25519 recipients.
import { Buffer } from "node:buffer";
import { createDecipheriv, createHash, createPrivateKey, createPublicKey, diffieHellman, hkdfSync } from "node:crypto";

const PKCS8_X25519 = Buffer.from("302e020100300506032b656e04220420", "hex");
const CHUNK_BYTES = 65_536 + 16;

export const isEncrypted = (bytes) => bytes.toString("latin1", 0, 18) === "age-encryption.org";

/** The X25519 form of an Ed25519 seed. */
export function identityOf(seed) {
  const scalar = createHash("sha512").update(Buffer.from(seed, "hex")).digest().subarray(0, 32);
  const privateKey = createPrivateKey({ key: Buffer.concat([PKCS8_X25519, scalar]), format: "der", type: "pkcs8" });
  return { privateKey, point: Buffer.from(privateKey.export({ format: "jwk" }).x, "base64url") };
}

function unseal(key, nonce, sealed) {
  const cipher = createDecipheriv("chacha20-poly1305", Buffer.from(key), nonce, { authTagLength: 16 });
  cipher.setAuthTag(sealed.subarray(-16));
  return Buffer.concat([cipher.update(sealed.subarray(0, -16)), cipher.final()]);
}

function fileKey(header, { privateKey, point }) {
  for (const stanza of header.matchAll(/^-> X25519 (\S+)\n(\S+)$/gm)) {
    const [share, wrapped] = stanza.slice(1).map((text) => Buffer.from(text, "base64"));
    const jwk = { kty: "OKP", crv: "X25519", x: share.toString("base64url") };
    const secret = diffieHellman({ privateKey, publicKey: createPublicKey({ key: jwk, format: "jwk" }) });
    const key = hkdfSync("sha256", secret, Buffer.concat([share, point]), "age-encryption.org/v1/X25519", 32);
    try {
      return unseal(key, Buffer.alloc(12), wrapped);
    } catch {
      // This stanza is for another reader.
    }
  }
}

const endOfHeader = (file) => file.indexOf("\n", file.indexOf("\n--- ") + 1) + 1;

/** The key of this one file in hex, as a letter holds it. */
export const fileKeyOf = (file, identity) =>
  fileKey(file.toString("latin1", 0, endOfHeader(file)), identity).toString("hex");

/** Undefined when the file is not for this identity. A story's files all fit one chunk. */
export function decrypt(file, identity) {
  const end = endOfHeader(file);
  const key = fileKey(file.toString("latin1", 0, end), identity);
  if (!key) return undefined;
  const [salt, chunk] = [file.subarray(end, end + 16), file.subarray(end + 16)];
  if (chunk.length > CHUNK_BYTES) throw new Error("An encrypted file has more than one chunk.");
  const firstAndLast = Buffer.from("000000000000000000000001", "hex");
  return unseal(hkdfSync("sha256", key, salt, "payload", 32), firstAndLast, chunk);
}
