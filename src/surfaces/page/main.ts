// The page's script, which follows the address and the store. scripts/bundle builds it into assets.generated.ts.
import { amendStep, endGesture, step } from "./address.ts";
import {
  currentStatus,
  isStalled,
  keepToken,
  latestOnly,
  refreshStatus,
  ServerUnreachable,
  TokenRefused,
} from "./api.ts";
import { byId, keepingPlace, narrow, update } from "./dom.ts";
import { listenToFilter, showFilter } from "./filter.ts";
import { findings, serverStalled, serverStopped, tokenNeeded, unreadable, workOverview } from "./header.ts";
import { onClick, onKey } from "./input.ts";
import { refreshList, showList } from "./list.ts";
import { markOpenRecord, pickRecord, pickUnlessReading, showOpenRecord } from "./open-record.ts";

/** A refresh of a large store takes a while, and the pause grows with it so that the machine stays mostly idle. */
const PAUSE = { leastMs: 2000, mostMs: 10_000, perMsOfWork: 4 };

let nextRefresh: ReturnType<typeof setTimeout> | undefined;

/** What went wrong in the last refresh. */
let failure: Error | undefined;

function showTrouble(): void {
  const unanswered = failure instanceof ServerUnreachable ? serverStopped() : isStalled() && serverStalled();
  update(byId("trouble"), failure instanceof TokenRefused ? tokenNeeded() : unanswered);
}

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
  pickUnlessReading(status);
  markOpenRecord();
  await showOpenRecord();
}

/**
 * Polls the server. A sync, a dismissal, a commit and a change of trust each change other files, so none is watched.
 */
const refresh = latestOnly(async () => {
  clearTimeout(nextRefresh);
  const started = performance.now();
  failure = await followStore().then(() => undefined, (error: Error) => error);
  showTrouble();
  if (failure && !(failure instanceof ServerUnreachable)) update(byId("overview"), unreadable(failure));
  const earned = PAUSE.perMsOfWork * (performance.now() - started);
  const pause = Math.min(PAUSE.mostMs, Math.max(PAUSE.leastMs, earned));
  nextRefresh = setTimeout(() => document.hidden || refresh(), pause);
});

/** Restores the scroll positions once the page is drawn. The browser's own attempt would come too early. */
async function returnToStep(): Promise<void> {
  keepToken();
  endGesture();
  const [{ scrollY, recordScrollY }, { href }] = [step(), location];
  await followAddress();
  // On a narrow screen the record is above the list or in its place, so the page has its height only with that.
  if (narrow.matches) await showOpenRecord();
  if (location.href === href && scrollY !== undefined) scrollTo(0, scrollY);
  await showOpenRecord();
  if (location.href === href && recordScrollY !== undefined) byId("detail").scrollTop = recordScrollY;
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
byId("detail").addEventListener("scrollend", () => amendStep({ recordScrollY: byId("detail").scrollTop }));
addEventListener("stall", showTrouble);
narrow.onchange = refresh;
returnToStep();
refresh();
