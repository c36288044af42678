// The page's script, which follows the address and the store. scripts/bundle builds it into assets.generated.ts.
import { amendStep, step } from "./address.ts";
import { TokenRefused, Unreachable } from "./api.ts";
import { onClick } from "./clicks.ts";
import { byId } from "./dom.ts";
import { listenToFilter, showFilter } from "./filter.ts";
import { findings, overview, serverStopped, tokenNeeded, unreadable } from "./header.ts";
import { onKey } from "./keys.ts";
import { latestOnly } from "./latest-only.ts";
import { refreshList, showList } from "./list.ts";
import { markOpenRecord, pickRecord, showOpenRecord } from "./open-record.ts";
import { keepingPlace } from "./place.ts";
import { currentStatus, readStatus } from "./status.ts";
import { keepToken } from "./token.ts";
import { update } from "./update.ts";

/** A refresh of a large store takes a while, and the pause grows with it so that the machine stays mostly idle. */
const PAUSE = { leastMs: 2000, mostMs: 10_000, perMsOfWork: 4 };

let nextRefresh: ReturnType<typeof setTimeout> | undefined;

async function followAddress(): Promise<void> {
  showFilter();
  markOpenRecord();
  if (!await showList()) return;
  // The next refresh says why, when there is no status.
  await currentStatus().then(pickRecord, () => {});
  markOpenRecord();
  showOpenRecord();
}

async function followStore(): Promise<void> {
  const status = await readStatus();
  keepingPlace(() => {
    update(byId("overview"), overview(status));
    update(byId("findings"), findings(status));
    showFilter();
  });
  await refreshList();
  pickRecord(status, true);
  markOpenRecord();
  await showOpenRecord();
}

/** The server is asked, because a sync, a dismissal, a commit and a change of trust each leave their mark elsewhere. */
const refresh = latestOnly(async () => {
  clearTimeout(nextRefresh);
  const started = performance.now();
  const error = await followStore().catch((error: Error) => error);
  update(
    byId("trouble"),
    error instanceof TokenRefused ? tokenNeeded() : error instanceof Unreachable && serverStopped(),
  );
  if (error && !(error instanceof Unreachable)) update(byId("overview"), unreadable(error));
  const earned = PAUSE.perMsOfWork * (performance.now() - started);
  const pause = Math.min(PAUSE.mostMs, Math.max(PAUSE.leastMs, earned));
  nextRefresh = setTimeout(() => document.hidden || refresh(), pause);
});

/** The browser would scroll before the list is there. */
async function returnToStep(): Promise<void> {
  keepToken();
  const { scrollY } = step();
  await followAddress();
  if (scrollY !== undefined) scrollTo(0, scrollY);
}

history.scrollRestoration = "manual";
listenToFilter();
document.onclick = onClick;
document.onkeydown = onKey;
document.onvisibilitychange = () => document.hidden || refresh();
addEventListener("focus", refresh);
addEventListener("navigated", followAddress);
addEventListener("popstate", returnToStep);
addEventListener("scrollend", () => amendStep({ scrollY }));
returnToStep();
refresh();
