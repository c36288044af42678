// Release 0.1.0 saved waiting code, and what had become of each branch's work, apart from the work itself. This puts
// them where they now belong. The next sync adds all else that the store knows.
import * as v from "valibot";
import { type Position, RecordId } from "../../core/lineage/views.ts";
import { Work } from "../../core/standing/work.ts";

const Earlier = v.object({
  code: v.optional(v.array(v.looseObject({ ...Work.entries, files: v.number(), commits: v.number() })), []),
  completed: v.optional(v.record(v.string(), v.object({ record: RecordId, device: v.string() })), {}),
});

interface Saved {
  branches: Record<string, Position>;
  offers: Work[];
  other_work?: Work[];
  [member: string]: unknown;
}

export function upgraded<State extends Saved>(saved: State): State {
  if (!saved.code && !saved.completed && !saved.offers.some(({ continues }) => continues)) return saved;
  const { code, completed } = v.parse(v.fallback(Earlier, { code: [], completed: {} }), saved);
  const carrying = code.map(({ files, commits, ...work }): Work => (
    { ...work, is_reached: true, code: { record: work.record, files, commits } }
  ));
  const overtaken = Object.entries(saved.branches).flatMap(([branch, { record }]): Work[] => {
    const ended = Object.hasOwn(completed, branch) ? completed[branch] : undefined;
    const later = ended ?? saved.offers.find(({ continues }) => continues === branch);
    const stage = ended ? "done" : "continued";
    return later
      ? [{ record, device: "", is_reached: true, stage, later: { record: later.record, device: later.device } }]
      : [];
  });
  const offers = saved.offers.map(({ continues: _, ...offer }): Work => (
    { ...offer, code: carrying.find(({ record }) => record === offer.record)?.code }
  ));
  const isPlaced = ({ record }: Work): boolean => [...offers, ...overtaken].some((work) => work.record === record);
  const other_work = [...overtaken, ...carrying.filter((work) => !isPlaced(work))];
  return { ...saved, code: undefined, completed: undefined, offers, other_work };
}
