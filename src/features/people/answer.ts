// Notes this person's answer to work that was handed to them. The next sync sends it.
import { answerTo, isHandedToMe } from "../../core/people/handed.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { trustOf } from "../../core/trust.ts";
import { isStoreReadOnly } from "../../host/environment.ts";
import { randomHex } from "../../host/files.ts";
import { refreshTrust, type WithStore } from "../../workspace/store/open.ts";
import { changePeople } from "../../workspace/trust/people.ts";

/** Gives whether there was one to note. Work that has been accepted cannot be declined. */
export async function answerHandOver(
  workspace: WithStore,
  record: RecordSummary,
  kind: "accepted" | "declined",
): Promise<boolean> {
  const { trust, variables, identity: repository } = workspace;
  const isOpen = isHandedToMe(trust, record) && trustOf(trust, record.key) !== "untrusted"
    && ![kind, "accepted"].includes(answerTo(trust, record));
  // An agent's sandbox cannot write to the home. The record that goes on from this one then tells of it.
  if (!isOpen || isStoreReadOnly(workspace)) return false;
  await changePeople(variables, ({ own }) => ({
    own: [...own, { id: randomHex(32), kind, record: record.id, repository }],
  }));
  await refreshTrust(workspace);
  return true;
}
