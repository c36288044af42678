// The top of the page: where the work stands, and what is wrong in the store.
import type { StoreState } from "../../core/lineage/exchange.ts";
import type { Status } from "./api.ts";
import { deviceName } from "./devices.ts";
import { type Child, command, counted, element, problem } from "./dom.ts";
import { isDiverged, lastRecords, waiting } from "./marks.ts";

const LISTED = 200;

function headline(status: Status): Child {
  const offers = waiting(status);
  const line = offers[0]?.line ?? status.position?.line;
  if (isDiverged(line, status)) {
    const [one, other, ...rest] = lastRecords(line, status).sort((a, b) => +b.this_device - +a.this_device);
    if (rest.length > 0) return `Work was continued ${rest.length + 2} times`;
    const second = other.device.node !== one.device.node && [" and on ", deviceName(other)];
    return ["Work was continued twice, on ", deviceName(one), second];
  }
  if (offers.length > 0) {
    const others = offers.length > 1 && `, and ${counted(offers.length - 1, "other handover")}`;
    return ["Work from ", deviceName(offers[0]), " is waiting", others];
  }
  if (status.store.records === 0) return "No work has been handed over yet";
  if (status.resumable.length > 0) return "Only work from an untrusted device is waiting";
  return "Nothing is waiting";
}

function storeSentence({ store: { records, remote, sync } }: Status): string {
  const states: Record<StoreState, string> = {
    no_remote: "no remote",
    empty: `none seen on ${remote} either`,
    never_synced: `not yet sent to ${remote}`,
    in_sync: `in sync with ${remote}`,
    pending: `some not yet sent to ${remote}`,
    behind: `${remote} has more`,
    diverged: `both this clone and ${remote} have more`,
  };
  return `${counted(records, "record")}, ${states[sync]}`;
}

export function workOverview(status: Status): Child {
  const { device, branch, head, working_tree, last_sync } = status;
  const fact = (name: string, ...value: Child[]): HTMLElement =>
    element("div", "", element("dt", "", name), element("dd", "", value));
  const commit = element("code", "", head?.slice(0, 7) ?? "no commit");
  return [
    element("h1", "", headline(status)),
    element(
      "dl",
      "",
      fact("This device", device ? deviceName({ device, trust: "this_device" }) : "no key yet"),
      fact("Checkout", element("bdi", "", branch), " at ", commit, working_tree === "dirty" && ", with changes"),
      fact("Store", storeSentence(status)),
      last_sync && fact(
        "Last sync",
        new Date(last_sync.at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
      ),
    ),
  ];
}

/** A divergence is left out: the graph shows it. */
export function findings({ diagnostics, store: { refused } }: Status): Child {
  const found = diagnostics.filter(({ code }) => code !== "continuity.diverged")
    .sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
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
      found.length > LISTED && element("li", "", "For all of them:", command("majordomus continuity verify --json")),
    ),
  );
}

export const unreadable = (error: Error): Child => [element("h1", "", "The store cannot be read"), problem(error)];

/** A server that is started with no port takes a new one, where this page would not find it. */
export function serverStopped(): HTMLElement {
  const sentence =
    "The server has stopped, so this page may be out of date. To go on, run this and open the address that it prints:";
  return element("div", "notice warn", sentence, command(`majordomus serve --port ${location.port || 80}`));
}

export function tokenNeeded(): HTMLElement {
  return element(
    "div",
    "notice warn",
    "This page lacks the server's token. Open the address that majordomus serve printed.",
  );
}
