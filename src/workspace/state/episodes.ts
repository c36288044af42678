// The open episodes of a checkout, each a file in sessions-open/, and the one that a command belongs to.
import { type Fields, parseFields, textField } from "../../core/state/fields.ts";
import type { LedgerEntry, LedgerEvent } from "../../core/state/ledger.ts";
import type { Variables } from "../../host/git/variables.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import type { Workspace } from "../workspace.ts";
import { appendEntry, entriesOfType, findEntries } from "./ledger.ts";

export const OPEN_EPISODES = "sessions-open";

export interface Episode {
  id: string;
  /** Its file, relative to the checkout's own state. */
  file: string;
  fields: Fields;
}

/** The id names the episode's envelope, so it must be fit for a file name. */
const EPISODE_ID = /^[\w-]{1,64}$/;

/** Oldest first. */
export function openEpisodes(
  { checkoutState: state }: Pick<Workspace, "checkoutState">,
  onDamaged?: (name: string) => void,
): Episode[] {
  return state.list(OPEN_EPISODES).flatMap((name) => {
    const file = `${OPEN_EPISODES}/${name}`;
    const text = state.read(file);
    const fields = parseFields(text ?? "");
    const id = textField(fields, "session_id");
    if (id && EPISODE_ID.test(id)) return [{ id, file, fields }];
    if (text !== undefined) onDamaged?.(file);
    return [];
  }).sort((a, b) => a.id < b.id ? -1 : 1);
}

/** The ledger lines that have an episode's id, newest first. */
export function* entriesOf(state: StateDirectory, id: string): Generator<LedgerEntry> {
  for (const entry of findEntries(state, { session: id })) {
    yield entry;
    if (entry.event === "session.started") return;
  }
}

/** Whether the episode was last seen on the branch that is checked out. */
export function wasLastOn({ state, stateKey: branch }: Workspace, episode: Episode): boolean {
  const [last] = entriesOf(state, episode.id);
  return (last?.branch ?? textField(episode.fields, "branch")) === branch;
}

/** Ids made in one second do not sort, so the ledger says which episode began last. */
function latest(state: StateDirectory, among: Episode[]): Episode | undefined {
  if (among.length < 2) return among[0];
  for (const { session } of entriesOfType(state, "session.started")) {
    const episode = among.find(({ id }) => id === session);
    if (episode) return episode;
  }
  return among.at(-1);
}

/** What each coding agent sets for the commands that it runs. One started inside another inherits both. */
const SESSION_VARIABLES = {
  CLAUDE_CODE_SESSION_ID: "claude-code",
  CODEX_THREAD_ID: "codex",
  GEMINI_SESSION_ID: "gemini",
  COPILOT_AGENT_SESSION_ID: "copilot",
  OPENCODE_SESSION_ID: "opencode",
  // OpenCode 1 sets none, so our plugin does.
  MAJORDOMUS_OPENCODE_SESSION: "opencode",
};

/** These tell a command only which agent runs it. */
const AGENT_VARIABLES = { "claude-code": "CLAUDECODE", gemini: "GEMINI_CLI", cursor: "CURSOR_AGENT" };

export interface Caller {
  provider?: string;
  providerSession?: string;
}

/** The provider sessions that a command's environment names. */
export function callersIn(variables: Variables): Caller[] {
  if (variables.MAJORDOMUS_PROVIDER_SESSION) return [{ providerSession: variables.MAJORDOMUS_PROVIDER_SESSION }];
  return Object.entries(SESSION_VARIABLES)
    .flatMap(([name, provider]) => variables[name] ? [{ provider, providerSession: variables[name] }] : []);
}

/** The same environment, as a command outside any agent would have it. */
export function withoutSession(variables: Variables): Variables {
  const names = ["MAJORDOMUS_PROVIDER_SESSION", ...Object.keys(SESSION_VARIABLES), ...Object.values(AGENT_VARIABLES)];
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !names.includes(name)));
}

/** A session is known by its id alone, since one agent may run the hooks in another's settings file. */
function isEpisodeOf({ fields }: Episode, { provider, providerSession }: Caller): boolean {
  const session = textField(fields, "provider_session");
  return providerSession ? session === providerSession : !session && textField(fields, "provider") === provider;
}

/** The episode that a command belongs to: the one that is named, else the latest. Never another named session's. */
export function currentEpisode(workspace: Workspace): Episode | undefined {
  const { state, variables } = workspace;
  const open = openEpisodes(workspace);
  const callers = callersIn(variables);
  const named = open.filter((episode) => callers.some((caller) => isEpisodeOf(episode, caller)));
  if (variables.MAJORDOMUS_PROVIDER_SESSION) return latest(state, named);
  const agents = Object.entries(AGENT_VARIABLES).filter(([, name]) => variables[name]).map(([agent]) => agent)
    .filter((agent) => !callers.some(({ provider }) => provider === agent));
  const matching = [...named, ...open.filter(({ fields }) => agents.includes(String(fields.provider)))];
  const unclaimed = callers.length > 0 ? open.filter(({ fields }) => !textField(fields, "provider_session")) : open;
  return latest(state, matching.length > 0 ? matching : unclaimed);
}

const MOST_CLEARS = 20;
/** An end that is longer ago than this belongs to a window that was closed. */
const CLEAR_MS = 60_000;

const isReceipt = (entry: LedgerEntry, event: string): boolean =>
  entry.event === "provider.event.received" && entry.provider_event === event;

/** The episode that was cleared to begin `episode`, if it began so. */
function clearedBefore(state: StateDirectory, episode: string): string | undefined {
  const began = [...entriesOf(state, episode)].at(-1);
  if (began?.event !== "session.started" || !began.provider) return undefined;
  let start: LedgerEntry | undefined;
  let hasReachedBeginning = false;
  // Each other window that was cleared in between takes one of the ends for itself.
  let claimed = 0;
  for (const entry of findEntries(state, { provider: began.provider })) {
    if (entry.checkout !== began.checkout) continue;
    if (!hasReachedBeginning) hasReachedBeginning = entry.event === "session.started" && entry.session === episode;
    else if (Date.parse(began.ts ?? "") - Date.parse(entry.ts ?? "") > CLEAR_MS) break;
    else if (!start) {
      if (!isReceipt(entry, "start") || entry.provider_session !== began.provider_session) continue;
      if (entry.reason !== "clear") break;
      start = entry;
    } else if (isReceipt(entry, "start") && entry.reason === "clear") claimed++;
    // Codex gives `other` for every end.
    else if (isReceipt(entry, "end") && entry.session && /^(clear|other)$/.test(String(entry.reason))) {
      if (claimed-- === 0) return entry.session;
    }
  }
  return undefined;
}

/** An episode, then those that came before it in the same window. */
export function windowOf(state: StateDirectory, episode: string): string[] {
  const episodes = [episode];
  for (let id; episodes.length <= MOST_CLEARS && (id = clearedBefore(state, episodes.at(-1)!));) episodes.push(id);
  return episodes;
}

/** Appends to the ledger under the episode that this command belongs to, unless the event names one. */
export function logEvent(workspace: Workspace, event: LedgerEvent): void {
  appendEntry(workspace, {
    ...event,
    session: event.session ?? currentEpisode(workspace)?.id,
  });
}

export const episodeOf = (workspace: Workspace, caller: Caller): Episode | undefined =>
  openEpisodes(workspace).find((episode) => isEpisodeOf(episode, caller));

/** The workspace, with this session in the place of the one that the variables name. */
export const inSession = (workspace: Workspace, session: string | undefined): Workspace =>
  session ? { ...workspace, variables: { ...workspace.variables, MAJORDOMUS_PROVIDER_SESSION: session } } : workspace;
