// What the page shows is kept in its address, so that Back, a reload and a shared link all give the same view.

export const NO_FILTER = { words: "", branch: "", device: "", untrusted: "" };

/** A member that is not set is empty. */
export interface PageAddress extends Record<keyof typeof NO_FILTER, string> {
  /** `decisions`, or else the handovers. */
  list: string;
  /**
   * What the reader opened: a record's id, and then a part of it such as `/decision-2`. A record that the page picked
   * is left out, so that a reload can pick a newer one.
   */
  record: string;
}

/** What belongs to one step of the browser's history, and is not for sharing. */
export interface HistoryStep {
  /** The reader closed the record, so the page picks none. */
  isClosed?: boolean;
  /** How many times the list was made longer. */
  more?: number;
  /** By line, how many records were asked for. */
  longer?: Record<string, number>;
  scrollY?: number;
  /** How far the open record is scrolled, beside the list. */
  recordScrollY?: number;
}

export const placeOf = (record: string, kind?: string, entry?: number): string =>
  entry === undefined ? record : `${record}/${kind}-${entry}`;

export function splitPlace(place: string): { id: string; part?: string } {
  const [id, part] = place.split("/");
  return { id, part };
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

/** An unbroken run of one gesture is one step of the history, so that Back does not undo it key by key. */
export type Gesture = "typing" | "stepping";

/** After this long the reader has seen the result, and may want to come back to it. */
const GESTURE_ENDS_MS = 1500;

let running: { gesture: Gesture; at: number } | undefined;

export const endGesture = (): void => running = undefined;

/** Goes to another view. The window then gets a `navigated` event. */
export function go(change: Partial<PageAddress>, next: HistoryStep = {}, gesture?: Gesture): void {
  const url = new URL(urlOf(change), location.href);
  const { more, longer } = step();
  const state = { ...url.search === location.search && { more, longer }, scrollY, ...next };
  const goesOn = gesture && gesture === running?.gesture && Date.now() - running.at < GESTURE_ENDS_MS;
  running = gesture && { gesture, at: Date.now() };
  amendStep({ scrollY });
  if (url.href === location.href || goesOn) history.replaceState(state, "", url);
  else history.pushState(state, "", url);
  dispatchEvent(new Event("navigated"));
}
