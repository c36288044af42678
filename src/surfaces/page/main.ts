// The page's script, which follows the address and the store. scripts/bundle builds it into assets.generated.ts.
import { amendStep, step } from "./address.ts";
import { currentStatus, keepToken, latestOnly, refreshStatus, ServerUnreachable, TokenRefused } from "./api.ts";
import { byId, keepingPlace, update } from "./dom.ts";
import { listenToFilter, showFilter } from "./filter.ts";
import { findings, serverStopped, tokenNeeded, unreadable, workOverview } from "./header.ts";
import { onClick, onKey } from "./input.ts";
import { refreshList, showList } from "./list.ts";
import { markOpenRecord, pickRecord, showOpenRecord } from "./open-record.ts";

/** A refresh of a large store takes a while, and the pause grows with it so that the machine stays mostly idle. */
const PAUSE = { leastMs: 2000, mostMs: 10_000, perMsOfWork: 4 };

let nextRefresh: ReturnType<typeof setTimeout> | undefined;

async function followAddress(): Promise<void> {
  showFilter();
  markOpenRecord();
  if (!await showList()) return;
  // A failure is ignored here, because the next refresh reports it.
  await currentStatus().then(pickRecord, () => {});
  markOpenRecord();
  showOpenRecord();
}

async function followStore(): Promise<void> {
  const status = await refreshStatus();
  keepingPlace(() => {
    update(byId("overview"), workOverview(status));
    update(byId("findings"), findings(status));
    showFilter();
  });
  await refreshList();
  pickRecord(status, true);
  markOpenRecord();
  await showOpenRecord();
}

/**
 * Polls the server. A sync, a dismissal, a commit and a change of trust each change other files, so none is watched.
 */
const refresh = latestOnly(async () => {
  clearTimeout(nextRefresh);
  const started = performance.now();
  const error = await followStore().catch((error: Error) => error);
  update(
    byId("trouble"),
    error instanceof TokenRefused ? tokenNeeded() : error instanceof ServerUnreachable && serverStopped(),
  );
  if (error && !(error instanceof ServerUnreachable)) update(byId("overview"), unreadable(error));
  const earned = PAUSE.perMsOfWork * (performance.now() - started);
  const pause = Math.min(PAUSE.mostMs, Math.max(PAUSE.leastMs, earned));
  nextRefresh = setTimeout(() => document.hidden || refresh(), pause);
});

/** Restores the scroll position once the list is drawn. The browser's own attempt would come too early. */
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
