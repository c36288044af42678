import * as v from "valibot";
import { Signer, Signers } from "../../../core/results/setup.ts";
import { clip, count, lines, oneLine } from "../../../core/text.ts";
import { deviceName } from "../../../core/wording/device-name.ts";
import { listing } from "../../../core/wording/records.ts";
import { listSigners } from "../../../workflows/trust/list-signers.ts";
import { defineOperation } from "../../operation.ts";

function signerRow(
  { public_key, label, trust, this_device, mine, paired, unmerged, records }: Signer,
): string {
  const notes = [
    trust,
    unmerged && "in this clone only",
    this_device && "this device",
    paired ? "paired" : mine && "mine",
    count(records, "record"),
  ];
  return `${public_key}  ${label === undefined ? "" : `${clip(oneLine(deviceName(label)), 40)}: `}${
    notes.filter(Boolean).join(", ")
  }`;
}

const POLICIES = {
  none:
    "There is no trust list, so any signer can be resumed, with a warning. Run majordomus pair, or for a team majordomus continuity trust add.",
  listed: "Only listed and paired keys are trusted.",
  tofu: "The policy is tofu: every key that is not retired is trusted.",
};

export default defineOperation({
  command: "continuity trust list",
  summary: "List the keys on the trust list, the paired ones, and those that have signed records",
  example: "majordomus continuity trust list",
  kind: "query",
  input: v.strictObject({}),
  output: Signers,
  run: (_, env) => listSigners(env),
  text: ({ policy, keys }) => lines(POLICIES[policy], listing(`${count(keys.length, "key")}:`, keys, signerRow, 100)),
});
