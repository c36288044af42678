import * as v from "valibot";
import { DeviceView, DiagnosticView, RecordView } from "../../core/record/view.ts";
import { count, lines, oneLine, short } from "../../core/text.ts";
import { DETACHED } from "../../host/checkout.ts";
import { changedPaths } from "../../host/git/changes.ts";
import { readPlace } from "../../host/git/repository.ts";
import { LastSync, Position } from "../../host/state/continuity.ts";
import { trackingRef } from "../../host/store/refs.ts";
import { chooseRemote } from "../../host/store/remote.ts";
import { defineOperation } from "../operation.ts";
import { openClone } from "./clone.ts";
import { unpublishedHandover } from "./publishable.ts";
import { diagnosticsOf, readStanding } from "./standing.ts";
import { LineView, lineViews, resumable, StoreView, storeView } from "./views.ts";
import { diagnosticRows, listing, nextRows, recordRow, storeSentence } from "./wording.ts";

export default defineOperation({
  command: "continuity status",
  summary: "Show where this checkout stands, what is on offer and what has not been synced",
  details: "It uses no network, so it knows the remote as the last sync saw it.",
  example: "majordomus continuity status",
  kind: "query",
  input: v.strictObject({}),
  output: v.object({
    repository: v.string(),
    device: v.nullable(DeviceView),
    branch: v.string(),
    head: v.optional(v.string()),
    working_tree: v.picklist(["clean", "dirty"]),
    position: v.optional(Position),
    store: StoreView,
    last_sync: v.optional(LastSync),
    lines: v.array(LineView),
    resumable: v.array(RecordView),
    diagnostics: v.array(DiagnosticView),
    next: v.array(v.string()),
  }),
  async run(_, env) {
    const [clone, remote] = await Promise.all([openClone(env), chooseRemote(env)]);
    const { checkout, repository } = clone;
    const [standing, changed, place] = await Promise.all([
      readStanding(clone),
      checkout ? changedPaths(checkout.git) : [],
      checkout ?? readPlace(repository.git),
    ]);
    const seen = remote === undefined ? undefined : await clone.store.at(trackingRef(remote));
    const store = storeView(standing.local, remote, seen);
    const offers = resumable(standing);
    const next = [
      checkout && unpublishedHandover(checkout, standing.state) && "publish",
      store.sync !== "in_sync" && store.sync !== "no_remote" && "sync",
      offers.length > 0 && "plan",
    ];
    return {
      repository: clone.identity,
      device: clone.key?.device ?? null,
      branch: place.branch ?? DETACHED,
      head: place.head,
      working_tree: changed.length > 0 ? "dirty" as const : "clean" as const,
      position: standing.position,
      store,
      last_sync: standing.state.last_sync,
      lines: lineViews(standing),
      resumable: offers,
      diagnostics: diagnosticsOf(standing),
      next: next.flatMap((name) => name ? `majordomus continuity ${name}` : []),
    };
  },
  text(status, paint) {
    const { device, position, last_sync, head } = status;
    const diverged = status.lines.filter(({ state }) => state === "diverged").length;
    return lines(
      `Repository  ${status.repository}`,
      `Device      ${device ? oneLine(device.label) : "no key yet"}`,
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
