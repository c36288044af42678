// The commands that say where the work stands.
import * as v from "valibot";
import { deviceName } from "../../core/device-name.ts";
import { diagnosticRows, listing, nextRows, recordRow, storeSentence } from "../../core/record/wording.ts";
import { count, lines, oneLine, short } from "../../core/text.ts";
import { inCheckout, inRepository } from "../../workspace/open.ts";
import { withStore } from "../../workspace/store/open.ts";
import { defineOperation } from "../operation.ts";
import { Status, StoreStatus } from "./results.ts";
import { readWorkStatus, storeStatus } from "./status.ts";
import { statusText } from "./wording.ts";

export const statusCommand = defineOperation({
  command: "status",
  summary: "Show where the work stands: the Next Action, what is waiting, and what has not been sent",
  details: "It uses no network, so it knows other machines as of the last sync.",
  example: "majordomus status",
  kind: "query",
  input: v.strictObject({}),
  output: Status,
  run: inCheckout(readWorkStatus),
  text: statusText,
});

export const continuityStatusCommand = defineOperation({
  command: "continuity status",
  summary: "Show where this checkout stands, what is on offer and what has not been synced",
  details: "It uses no network, so it knows the remote as the last sync saw it.",
  example: "majordomus continuity status",
  kind: "query",
  input: v.strictObject({}),
  output: StoreStatus,
  run: inRepository(withStore(storeStatus)),
  text(status, paint) {
    const { device, position, last_sync, head } = status;
    const diverged = status.lines.filter(({ state }) => state === "diverged").length;
    return lines(
      `Repository  ${status.repository}`,
      `Device      ${device ? oneLine(deviceName(device.label)) : "no key yet"}`,
      `Checkout    ${status.branch} at ${head ? short(head) : "no commit"}, ${status.working_tree}`,
      `Position    ${position ? `${short(position.record)}, ${position.via} ${position.at}` : "none on this branch"}`,
      `Store       ${storeSentence(status.store)}`,
      `Lines       ${status.lines.length}${diverged > 0 ? `, ${diverged} diverged` : ""}`,
      last_sync && `Last sync   ${last_sync.remote}, ${last_sync.at}: ${last_sync.outcome}`,
      listing(`${count(status.resumable.length, "offer")}:`, status.resumable, (record) => recordRow(record, paint)),
      diagnosticRows(status.diagnostics, paint),
      nextRows(status.next),
    );
  },
});
