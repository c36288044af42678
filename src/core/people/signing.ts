// Signs and checks letters, and the statements in them. A statement has a signature of its own, so that any device can
// pass it on.
import * as v from "valibot";
import { fromHex, toHex } from "../crypto/hex.ts";
import { loadVerifier, sign } from "../crypto/signatures.ts";
import { canonicalJson } from "../record/format.ts";
import { type Draft, type FileKey, isStatement, Letter, LETTER_FORMAT } from "./letters.ts";
import type { SignedStatement } from "./statements.ts";

const STATEMENT_FORMAT = "majordomus-continuity-statement/v1";

/** As for a record, the name of the format is signed too, so that a signature means nothing anywhere else. */
const signedBytes = (format: string, value: object): Uint8Array =>
  new TextEncoder().encode(`${format}\n${canonicalJson({ ...value, signature: undefined })}`);

async function signed<Value extends object>(
  format: string,
  value: Value,
  seed: Uint8Array,
): Promise<Value & { signature: string }> {
  return { ...value, signature: toHex(await sign(signedBytes(format, value), seed)) };
}

async function isSignedBy(format: string, value: { signature: string }, key: string): Promise<boolean> {
  const message = signedBytes(format, value);
  const verifier = await loadVerifier();
  return (await verifier.verify([{ publicKey: fromHex(key), signature: fromHex(value.signature), message }]))[0];
}

export const isGenuine = (statement: SignedStatement): Promise<boolean> =>
  isSignedBy(STATEMENT_FORMAT, statement, statement.by);

/** The statements that have no signature yet are the writer's own. */
export async function signLetter(
  { readers, items }: Draft,
  repository: string,
  { publicKey: from, seed }: { publicKey: string; seed: Uint8Array },
): Promise<Letter> {
  const statements: SignedStatement[] = [];
  for (const one of items.filter(isStatement)) {
    statements.push(one.signature ? one as SignedStatement : await signed(STATEMENT_FORMAT, one, seed));
  }
  const keys = items.filter((item): item is FileKey => !isStatement(item));
  return signed(LETTER_FORMAT, { format: LETTER_FORMAT, from, repository, readers, statements, keys } as const, seed);
}

const LetterText = v.pipe(v.string(), v.parseJson(), Letter);

/** Undefined for what is no letter, or was not signed by the device that it names. */
export async function readLetter(plain: Uint8Array): Promise<Letter | undefined> {
  const { success, output } = v.safeParse(LetterText, new TextDecoder().decode(plain));
  return success && await isSignedBy(LETTER_FORMAT, output, output.from) ? output : undefined;
}
