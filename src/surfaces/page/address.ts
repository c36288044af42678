// What the page shows is kept in its address, so that Back, a reload and a shared link all give the same view.

export const NO_FILTER = { words: "", branch: "", device: "", untrusted: "" };

/** A member that is not set is empty. */
export interface PageAddress extends Record<keyof typeof NO_FILTER, string> {
  /** `decisions`, or else the handovers. */
  list: string;
  /** The record that the reader opened. One that the page picked is left out, so that it can pick a newer one. */
  record: string;
}

/** What belongs to one step of the browser's history, and is not for sharing. */
export interface HistoryStep {
  /** A run of the same gesture, such as typing, is one step. */
  gesture?: "typing" | "stepping";
  /** The reader closed the record, so the page picks none. */
  isClosed?: boolean;
  /** How many times the list was made longer. */
  more?: number;
  /** By line, how many records were asked for. */
  longer?: Record<string, number>;
  scrollY?: number;
}

export function address(): PageAddress {
  const query = new URLSearchParams(location.search);
  const [list, words, branch, device, untrusted] = ["list", "words", "branch", "device", "untrusted"]
    .map((name) => query.get(name) ?? "");
  return { list, words, branch, device, untrusted, record: location.hash.slice(1) };
}

export const isFiltered = ({ words, branch, device }: PageAddress): boolean =>
  Boolean(words.trim() || branch || device);

export const step = (): HistoryStep => history.state ?? {};

export const amendStep = (change: HistoryStep): void => history.replaceState({ ...step(), ...change }, "");

export function urlOf(change: Partial<PageAddress>): string {
  const { record, ...members } = { ...address(), ...change };
  const query = new URLSearchParams(Object.entries(members).filter(([, value]) => value)).toString();
  return `/${query && `?${query}`}${record && `#${record}`}`;
}

/** Goes to another view. The window then gets a `navigated` event. */
export function go(change: Partial<PageAddress>, next: HistoryStep = {}): void {
  const url = new URL(urlOf(change), location.href);
  const { more, longer, gesture } = step();
  const state = url.search === location.search ? { more, longer, ...next } : next;
  amendStep({ scrollY });
  if (url.href === location.href || gesture && gesture === next.gesture) history.replaceState(state, "", url);
  else history.pushState(state, "", url);
  dispatchEvent(new Event("navigated"));
}
