// The small signs that say whose a record is, and how far to rely on it.
import type { RecordView } from "../../core/record/view.ts";
import { clip, oneLine } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import type { PlacedView } from "../../operations/views/entry.ts";
import { badge, type Child, element } from "./dom.ts";

const OTHER_HUES = 5;
const hues = new Map<string, string>();

type Signed = Pick<RecordView, "device" | "trust">;

/** A class for the device's colour. It goes by key, since any device may call itself `laptop`. */
export function hueOf({ device: { node }, trust }: Signed): string {
  if (trust === "untrusted") return "foreign";
  if (trust === "this_device") return "hue0";
  if (!hues.has(node)) hues.set(node, `hue${1 + hues.size % OTHER_HUES}`);
  return hues.get(node)!;
}

export function deviceName(record: Signed): HTMLElement {
  return element("bdi", `device ${hueOf(record)}`, clip(oneLine(record.device.label), 40));
}

export function age({ published_at, age_minutes, freshness }: PlacedView): HTMLElement {
  const time = element("time", freshness, describeAge(age_minutes));
  return Object.assign(time, { dateTime: published_at, title: `${published_at}, ${freshness}` });
}

export function badgesOf({ trust, here, end, freshness }: PlacedView): Child {
  return [
    trust === "untrusted" && badge("bad", "untrusted"),
    here && badge("good", "you are here"),
    end === "head" && freshness === "stale" && badge("warn", "stale"),
    end && badge("plain", end.replace("_", " ")),
  ];
}
