// The commands about this device, the trust list and withdrawals.
import * as v from "valibot";
import { deviceName } from "../../core/device-name.ts";
import { DeviceView } from "../../core/record/view.ts";
import { listing } from "../../core/record/wording.ts";
import { clip, count, lines, oneLine } from "../../core/text.ts";
import { inCheckout, inRepository } from "../../workspace/open.ts";
import { withStore } from "../../workspace/store/open.ts";
import { CodeBackup, describeBackup } from "../carry/results.ts";
import { Label, RecordName } from "../inputs.ts";
import { defineOperation, described, flag, option } from "../operation.ts";
import { describeDevice, nameOf } from "./device.ts";
import { addKey, Edited, listSigners, mergeAdvice, removeKey, retireKey, type Signer, Signers } from "./trust-list.ts";
import { withdrawRecord } from "./withdraw.ts";

export const continuityDeviceCommand = defineOperation({
  command: "continuity device",
  summary: "Show this device's name and public key, making the key if there is none",
  details: "The label goes into every record that this device signs. A new label never changes the key.",
  example: "majordomus continuity device --label laptop",
  kind: "command",
  commandLineOnly: ["age_key"],
  input: v.strictObject({
    label: v.optional(described(Label, "Give this device a name", "NAME")),
    age_key: option("FILE", "Write this device's secret key to a new file, in the form that the age tool reads"),
  }),
  output: v.object({ device: DeviceView, public_key: v.string() }),
  run: (input, invocation) => describeDevice(invocation, input),
  text: ({ device, public_key }) =>
    lines(
      `Label       ${nameOf(device)}`,
      `Node        ${device.node}`,
      `Public key  ${public_key}`,
    ),
});

function signerRow(
  { public_key, label, trust, this_device, mine, paired, teammate, unmerged, records }: Signer,
): string {
  const facts = [
    trust,
    unmerged && "in this clone only",
    this_device && "this device",
    paired ? "paired" : mine && "mine",
    teammate && `teammate ${oneLine(teammate)}`,
    count(records, "record"),
  ];
  const name = label === undefined ? "" : `${clip(nameOf({ label }), 40)}: `;
  return `${public_key}  ${name}${facts.filter(Boolean).join(", ")}`;
}

const POLICIES = {
  none:
    "There is no trust list, so any signer can be resumed, with a warning. Run majordomus pair, or for a team majordomus continuity trust add.",
  listed: "Only listed and paired keys are trusted.",
  tofu: "The policy is tofu: every key that is not retired is trusted.",
};

export const continuityTrustListCommand = defineOperation({
  command: "continuity trust list",
  summary: "List the keys on the trust list, the paired ones, and those that have signed records",
  example: "majordomus continuity trust list",
  kind: "query",
  input: v.strictObject({}),
  output: Signers,
  run: inRepository(withStore(listSigners)),
  text: ({ policy, keys }) => lines(POLICIES[policy], listing(`${count(keys.length, "key")}:`, keys, signerRow, 100)),
});

const PublicKey = described(
  v.pipe(v.string(), v.trim(), v.toLowerCase(), v.regex(/^[0-9a-f]{64}$/, "must be a public key of 64 hex digits")),
  "The public key, as majordomus continuity device prints it",
  "KEY",
);

export const continuityTrustAddCommand = defineOperation({
  command: "continuity trust add",
  summary: "Put a key on the trust list: this device's, the one given, or a record's signer's",
  details: "The first key creates the list. From then on, records from any other key are refused.",
  example: "majordomus continuity trust add --record 3fa9c1 --mine",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({
    key: v.optional(PublicKey),
    record: option("ID", "Trust the key that signed this record"),
    mine: flag("It is another device of yours, and in this clone counts as a paired one"),
  }),
  positional: ["key"],
  output: v.object({ public_key: v.string(), label: v.optional(v.string()), ...Edited }),
  run: inCheckout(addKey),
  text: (added) =>
    lines(
      `Trusted ${added.public_key}${added.label ? ` (${clip(oneLine(deviceName(added.label)), 40)})` : ""}.`,
      mergeAdvice(added),
    ),
});

export const continuityTrustRemoveCommand = defineOperation({
  command: "continuity trust remove",
  summary: "Take a key off the trust list",
  details: "Its records then fail verify as untrusted. For a device that is lost or gone, use trust retire instead.",
  example: "majordomus continuity trust remove \"$KEY\"",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ key: PublicKey }),
  positional: ["key"],
  output: v.object({ public_key: v.string(), ...Edited }),
  run: inCheckout(removeKey),
  text: (removed) => lines(`Removed ${removed.public_key}.`, mergeAdvice(removed)),
});

export const continuityTrustRetireCommand = defineOperation({
  command: "continuity trust retire",
  summary: "Stop trusting a key for good, and pin the records that it has signed so far",
  details: "Pinned records still verify and are never resumed. Any later one fails verify. Sync first.",
  example: "majordomus continuity trust retire \"$KEY\"",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ key: PublicKey }),
  positional: ["key"],
  output: v.object({ public_key: v.string(), pinned: v.array(v.string()), files: v.array(v.object(Edited)) }),
  run: inCheckout(withStore(retireKey)),
  text: ({ public_key, pinned, files }) =>
    lines(`Retired ${public_key}, with ${count(pinned.length, "record")} pinned.`, mergeAdvice(...files)),
});

export const continuityWithdrawCommand = defineOperation({
  command: "continuity withdraw",
  summary: "Have every sync remove a record from both stores, and never take it again",
  details: "What it first held is not published again. Its code, if nobody took that, is fetched into a backup. "
    + "The ref's history still holds its bytes, so a leaked secret must be revoked as well.",
  example: "majordomus continuity withdraw 3fa9c1",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ record: RecordName }),
  positional: ["record"],
  output: v.object({ record: v.string(), ...Edited, backups: v.optional(v.array(CodeBackup)) }),
  run: inCheckout(withStore(withdrawRecord)),
  text: (withdrawn) =>
    lines(
      `Withdrew record ${withdrawn.record}. Run majordomus continuity sync to remove it from the remote.`,
      mergeAdvice(withdrawn),
      withdrawn.backups?.map(describeBackup),
      "The ref's history still holds its bytes, here and in every clone that synced. Revoke any secret that it held.",
    ),
});
