// Stored files for each of admission's nine checks, with the verdict that docs/reference/format.md gives them.
import { Buffer } from "node:buffer";
import { sign } from "node:crypto";
import { absolute } from "./corpus/drawing.ts";
import { craft, NOT_CANONICAL, pointOf } from "./curve.ts";
import { hasShared, importShared } from "./shared.ts";
import { canonicalOf, fileOf, fullRecord, h32, signerNamed, SIGNING_DOMAIN } from "./stores.ts";

const signer = signerNamed("workstation");
const TOKEN = `${"AK"}IA${"Q7".repeat(8)}`;
const ELSEWHERE = "0e".repeat(16);

// Each of these gives a function from a sound record, which it may change, to a file.

/** The record is changed, then signed. */
const signed = (change = () => {}) => (record) => {
  change(record);
  return fileOf(record, signer);
};

const saying = (text) => signed(({ handover }) => Object.assign(handover, { body: text, id: h32(text) }));

/** The file's text is changed after signing. */
const respelled = (change, make = signed()) => (record) => {
  const { path, bytes } = make(record);
  return { path, bytes: Buffer.from(change(bytes.toString())) };
};

/** The file's members are changed after signing. */
const altered = (change, make?) =>
  respelled((text) => {
    const stored = JSON.parse(text);
    change(stored);
    return JSON.stringify(stored);
  }, make);

const named = (rename, make = signed()) => (record) => {
  const { path, bytes } = make(record);
  return { path: rename(path), bytes };
};

/** Signed by the curve's equation. With `holds`, nonces are tried until the cofactorless equation holds or does not. */
const crafted = (parts, holds?) => (record) => {
  const { secret = 11n, keyTorsion = 0, key = pointOf(secret, keyTorsion) } = parts;
  record.device.node = h32(key);
  const canonical = canonicalOf(record);
  const message = Buffer.from(SIGNING_DOMAIN + canonical);
  for (let nonce = 1n;; nonce++) {
    const { signed: { publicKey, signature }, sound } = craft({ secret, nonce, message, ...parts });
    if (holds !== undefined && sound !== holds) continue;
    const seal = { id: h32(canonical), public_key: publicKey.toString("hex"), signature: signature.toString("hex") };
    return { path: `records/${seal.id}.json`, bytes: Buffer.from(JSON.stringify({ ...seal, record })) };
  }
};

const paddedTo = (size) => (text) => text.padStart(size, "\n");
const reversed = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
const withSchema = (schema) => signed((record) => record.schema = schema);
const wrongSignature = (stored) => stored.signature = fileOf({}, signer).stored.signature;

/** By the code of the refusal. A case that fails two checks stands under the earlier one, which has to name it. */
const CASES = {
  admitted: {
    "the first record of a line, with every other member": signed(),
    "only the members that must be there": signed((record) => {
      for (const name of ["session", "task", "decisions"]) delete record[name];
      record.source = { working_tree: "clean", changed_total: 0 };
      record.handover = { id: record.handover.id, body: record.handover.body };
    }),
    "an empty string": signed((record) => record.task.profile = ""),
    "a SHA-256 commit": signed((record) => record.source.head = "5".repeat(64)),
    "members in reverse order, with tabs and CRLF": respelled((text) =>
      JSON.stringify(JSON.parse(text), reversed, "\t").replaceAll("\n", "\r\n")
    ),
    "escapes where none is needed": respelled((text) =>
      text.replaceAll("/", "\\/").replace("ledgers", "l\\u0065dgers")
    ),
    "a file of exactly 160 KiB": respelled(paddedTo(160 * 1024)),
    "text from beyond ASCII, and controls": saying("Größe → מחיר \u{1d11e} \u2029 \x1b \x7f \\n \"\t"),
    "words that only resemble a secret": saying(`A disk-${"a1".repeat(12)} needs its password: see the vault.`),
    "a route named home": saying(`Open https://example.com${absolute("home", "news")} and views/root/index.ts.`),
    "a key with a torsion part that the challenge cancels": crafted({ keyTorsion: 3 }, true),
    "torsion parts in the key and R that cancel each other": crafted({ keyTorsion: 1, nonceTorsion: 5 }, true),
  },
  stray_file: {
    "outside the folder": named((path) => path.replace("records/", "")),
    "a folder deeper": named((path) => path.replace("/", "/old/")),
    "a name one digit short": named((path) => path.replace(/\w\./, ".")),
    "a name in capitals": named((path) => path.replace(/\w{32}/, (id) => `F${id.slice(1).toUpperCase()}`)),
    "a backup that is also too large": named((path) => `${path}~`, respelled(paddedTo(170_000))),
  },
  record_too_large: {
    "one byte over 160 KiB": respelled(paddedTo(160 * 1024 + 1)),
    "too large, and not JSON": respelled(() => "?".repeat(170_000)),
  },
  record_malformed: {
    "an empty file": respelled(() => ""),
    "no closing brace": respelled((text) => text.slice(0, -2)),
    "a second value after the first": respelled((text) => `${text}{}`),
    "a byte-order mark before a later schema": respelled(
      (text) => `\ufeff${text}`,
      withSchema("majordomus-continuity/v2"),
    ),
    "saved as Latin-1": respelled((text) => Buffer.from(text, "latin1"), saying("Größe")),
    "saved as UTF-16": respelled((text) => Buffer.from(text, "utf16le")),
    "a null task": signed((record) => record.task = null),
    "an empty list of decisions": signed((record) => record.decisions = []),
    "a line with no parent": signed((record) => record.line = ELSEWHERE),
    "a parent with no line": signed((record) => record.parent = ELSEWHERE),
    "a branch's name as the commit": signed((record) => record.source.head = "origin/main"),
    "a line feed in the label": signed((record) => record.device.label = "work\nstation"),
    "a blank body": saying(" \n\t\n"),
    "a body over 32 KiB in bytes, though not in characters": saying("€".repeat(10_923)),
    "half a surrogate pair": signed((record) => record.task.title = "Import \ud834"),
    "an unknown member beside the record": altered((stored) => stored.comment = "unsigned"),
    "an unknown member that was signed": signed((record) => record.source.remote = "origin"),
    "a member given twice, the signed one last": respelled((text) =>
      text.replace(`"episode"`, `"episode": "none", "episode"`)
    ),
    "a signature in capitals": altered((stored) => stored.signature = stored.signature.toUpperCase()),
    "a negative count, put in after signing": altered(({ record }) => record.source.changed_total = -1),
  },
  schema_too_new: {
    "the next version": withSchema("majordomus-continuity/v2"),
    "a later version of another shape": respelled(() => `{"record":{"schema":"majordomus-continuity/v10","x":[]}}`),
  },
  schema_unknown: {
    "version zero": withSchema("majordomus-continuity/v0"),
    "another format's later version": withSchema("majordomus-mesh/v2"),
    "no schema": withSchema(undefined),
    "JSON that is no record": respelled(() => "[1]"),
  },
  id_mismatch: {
    "a branch changed after signing": altered(({ record }) => record.source.branch = "main"),
    "an id that is not the file's name or the content's": altered((stored) => stored.id = ELSEWHERE),
    "a sound file under another id": named(() => `records/${ELSEWHERE}.json`),
    "a handover's id that is not its body's": signed(({ handover }) => handover.body += "More.\n"),
  },
  bad_signature: {
    "the signature of another record": altered(wrongSignature),
    "a device that is not the key's": signed((record) => record.device.node = signerNamed("other").device.node),
    "a signature over the record with no domain": altered((stored) =>
      stored.signature = sign(null, Buffer.from(canonicalOf(stored.record)), signer.key).toString("hex")
    ),
    "S with the group's order added": crafted({ orders: 1n }),
    "a torsion part in R, which only the cofactor would hide": crafted({ nonceTorsion: 2 }),
    "a torsion part in the key that the challenge does not cancel": crafted({ keyTorsion: 3 }, false),
    "the neutral point as R": crafted({ nonce: 0n }),
    "the neutral point as the key": crafted({ secret: 0n }),
    "the neutral point as R, spelled past the prime": crafted({ nonce: 0n, r: NOT_CANONICAL[2] }),
    "the neutral point as the key, spelled past the prime": crafted({ secret: 0n, key: NOT_CANONICAL[2] }),
    "unsigned, and of another repository": altered(wrongSignature, signed((record) => record.repository = ELSEWHERE)),
  },
  foreign_repository: {
    "of another repository": signed((record) => record.repository = ELSEWHERE),
    "of another repository, with a secret": signed((record) => {
      record.repository = ELSEWHERE;
      record.task.title = TOKEN;
    }),
  },
  secret: {
    "a key in the body": saying(`The bucket takes ${TOKEN}.`),
    "a key after a tab, whose escape ends in a letter": saying(`key\t${TOKEN}`),
    "a key spelled with an escape": respelled((text) => text.replace("AK", "A\\u004b"), saying(`Use ${TOKEN}`)),
    "a password in a decision": signed(({ decisions }) => decisions[0].text = `${"pass"}word: '${"m4".repeat(8)}'`),
    "a key in a file's name": signed(({ source }) => source.changed = [`keys/${TOKEN}`]),
  },
  nonportable_field: {
    "a home folder in the body": saying(`The log is in (${absolute("Users", "kim", "import.log")}).`),
    "a home folder as a URL": signed(({ task }) => task.title = `Read file://${absolute("root", "plan")}`),
    "an absolute path among the changes": signed(({ source }) => source.changed = [absolute("srv", "a.ts")]),
    "a scope that climbs out": signed(({ task }) => task.scope = ["src/../.."]),
  },
};

/** Gives `{name, code, path, bytes}` for each case. `code` is null for a file that is admitted. */
const ownCases = (repository) =>
  Object.entries(CASES).flatMap(([verdict, cases]) =>
    Object.entries(cases).map(([name, make]) => {
      // The name makes each path differ from the others. Each begins a line, so that verify misses no parent.
      const record = { ...fullRecord(repository, signer), line: undefined, parent: undefined, producer: name };
      const { path, bytes } = make(record);
      return { name, code: verdict === "admitted" ? null : `continuity.${verdict}`, path, bytes };
    })
  );

async function referenceCases(repository) {
  const { admissionCases } = await importShared("admission-cases.mjs");
  return admissionCases(repository).map((each) => ({ ...each, bytes: Buffer.from(each.content) }));
}

/** The cases above, and those of another writer of the format where the reference material is there. */
export const admissionCases = async (repository) => [
  ...ownCases(repository),
  ...hasShared ? await referenceCases(repository) : [],
];
