// The answer at the top of the page: where the work stands, and what is wrong in the store.
import { errorsFirst, storeSentence } from "../../operations/continuity/wording.ts";
import type { Status } from "./api.ts";
import { type Child, counted, element } from "./dom.ts";
import { deviceName } from "./marks.ts";

const LISTED = 200;

function headline({ lines, resumable, position, store }: Status): Child {
  const [offer] = resumable.filter(({ trust }) => trust !== "untrusted");
  const line = lines.find(({ id }) => id === (position?.line ?? offer?.line));
  if (line?.state === "diverged") {
    const [one, other, ...rest] = line.heads.filter(({ trust }) => trust !== "untrusted")
      .sort((a, b) => Number(b.this_device) - Number(a.this_device));
    return [
      "Work has diverged between ",
      deviceName(one),
      " and ",
      deviceName(other),
      rest.length > 0 && ", and others",
    ];
  }
  if (resumable.length > 1 && offer) {
    return [`${counted(resumable.length, "handover")} are waiting, the first from `, deviceName(offer)];
  }
  if (offer) return ["A handover from ", deviceName(offer), " is waiting"];
  if (store.records === 0) return "No work has been handed over yet";
  return position ? "The work is here, and nothing is waiting" : "Nothing is waiting for this checkout";
}

export function standing(status: Status): Child {
  const { device, branch, head, working_tree, store, last_sync } = status;
  const fact = (name: string, ...value: Child[]): HTMLElement =>
    element("div", "", element("dt", "", name), element("dd", "", value));
  return [
    element("h1", "", headline(status)),
    element(
      "dl",
      "",
      fact("This device", device ? deviceName({ device, trust: "this_device" }) : "no key yet"),
      fact("Checkout", branch, " at ", element("code", "", head?.slice(0, 7) ?? "no commit"), `, ${working_tree}`),
      fact("Store", storeSentence(store)),
      last_sync && fact(
        "Last sync",
        new Date(last_sync.at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
      ),
    ),
  ];
}

/** A divergence is left out: the graph shows it. */
export function findings({ diagnostics, store: { refused } }: Status): Child {
  const found = errorsFirst(diagnostics.filter(({ code }) => code !== "continuity.diverged"));
  const others = found.length - refused;
  const summary = [refused > 0 && `${counted(refused, "file")} refused`, others > 0 && counted(others, "finding")];
  return found.length > 0 && element(
    "details",
    `notice ${found[0].severity === "error" ? "bad" : "warn"}`,
    element("summary", "", `In the store: ${summary.filter(Boolean).join(", ")}`),
    element(
      "ul",
      "",
      found.slice(0, LISTED).map(({ code, path, message }) =>
        element("li", "", element("code", "", path), element("span", "", `${message} (${code})`))
      ),
      found.length > LISTED && element("li", "", "Run majordomus continuity verify --json for all of them."),
    ),
  );
}
