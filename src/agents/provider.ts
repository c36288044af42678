// What the product needs to know of a coding agent: its settings files, its payloads and its replies.
import type { StepChange } from "../core/state/progress.ts";
import type { Said } from "../core/state/quotes.ts";
import type { Variables } from "../host/git/variables.ts";

/** A pause is a stop after which no end may come, such as a rate limit. */
export const EVENTS = ["start", "compact", "end", "turn", "pause"] as const;
export type EventName = typeof EVENTS[number];

/** Where in a turn a hook runs: before the model sees a prompt, after a tool, or when the agent would stop. */
export type Moment = "prompt" | "tool" | "stop";

/** This is large because a payload after a tool holds the tool's whole result. */
export const MOST_HOOK_INPUT_BYTES = 32 * 1024 * 1024;

export type Payload = Record<string, unknown>;

/** The facts of a payload that we act on. Of its conversation, only `said` is among them. */
export interface Delivery {
  session?: string;
  folder?: string;
  transcript?: string;
  /** Why the session began or ended, or its turn failed. */
  reason?: string;
  moment: Moment;
  /** A hook is already what keeps the agent going, so another reply could loop. */
  continued: boolean;
  subagent: boolean;
  /** The user asked for this compaction. */
  manual: boolean;
  /** What the tool did to the agent's to-do list. */
  steps?: StepChange;
  /** The prompt, an approved plan or the agent's reply. */
  said?: Said;
  /** It is no stop, but an event for a reply or an error after which the agent may go on. */
  isMidTurn?: boolean;
  /** No end may follow this stop, so it is the time for a handover. */
  pauses?: boolean;
  /** The turn ended in an error, and the model hears nothing more. */
  failed?: boolean;
  /** The agent may yet get over that error, and go on without a prompt. */
  mayRetry?: boolean;
  /** Variables of the agent's commands that its hooks and its MCP server lack. A name may come with several values. */
  shellVariables?: [name: string, value: string][];
  /** As much of the fill as the payload states. */
  stated?: Partial<Fill>;
}

/** How full the context is, in tokens. */
export interface Fill {
  used: number;
  window: number;
  model?: string;
}

export interface Gauge {
  /** Text that every row worth parsing holds. */
  marks: string[];
  /** The fill that one transcript row gives; null when the row voids all before it; undefined to look further back. */
  read(row: unknown): Fill | null | undefined;
  /** The window, where more than that row bears on it. `stated` is the one that the payload gives. */
  windowOf?(fill: Fill, around: { transcript: string; top: string; variables: Variables; stated?: number }): number;
  /** The share of the window that the agent uses before it compacts, where that is far from all of it. */
  usable?: number;
}

export interface Wiring {
  /** The settings file that holds the hooks, relative to the checkout. */
  file: string;
  /** The agent's own file for settings that are not committed, if it has one. */
  localFile?: string;
  /** Members that the file must have. */
  header?: Record<string, unknown>;
  /** Maps the agent's name for each event to ours. */
  events: Record<string, EventName>;
  /** Those of them that an earlier install may lack. Hooks without them still work. */
  later?: string[];
  /**
   * The event after a tool, and the tools whose calls matter whatever is switched on: without `matcher`, all of them.
   * `earlier` is a past release's.
   */
  tools: { event: string; matcher?: string; earlier?: string };
  /** One item of an event's list. Absent where `file` is a plugin, which is ours alone. */
  entry?(command: string, event: EventName, platform: string): object;
  /** The file that lists MCP servers. */
  serverFile: string;
  /** Members that a new `serverFile` must have. */
  serverHeader?: Record<string, unknown>;
  /** More members for our entry there. */
  serverMembers?: Record<string, unknown>;
}

/** Where an agent keeps a user's own settings, which hold in every folder. The paths are absolute. */
export interface UserFiles {
  folder: string;
  hooks: string;
  server: string;
}

export interface UserWiring {
  files(variables: Variables): UserFiles;
  /** More members for our MCP entry, besides those of a checkout's. */
  serverMembers?: Record<string, unknown>;
  /** The agent keeps rewriting its file of MCP servers, so only its own program may change that. */
  serverEditor?: { program: string; add(entry: string): string[]; remove: string[] };
  /** What a person must do, once, before the agent runs these hooks. */
  approval: string;
}

/** How the agent treats an MCP server, where the server must make up for it. */
interface McpClient {
  /** What it calls itself in `initialize`. */
  name: string;
  /** It starts the server with less than its own environment. */
  cutsEnvironment?: true;
  /** It takes a result's first text for structured content if that is JSON, even in an error. */
  parsesText?: true;
}

export interface Provider {
  name: string;
  title: string;
  /** The paths in a checkout that show that the agent is in use there. */
  signs: string[];
  wiring: Wiring;
  user: UserWiring;
  mcpClient?: McpClient;
  /** The variable that names the folder in which it was started. */
  projectVariable?: string;
  /** What a person must do before the agent runs a checkout's hooks. */
  approval: string;
  /** Knows its own payload when the agent runs a hook from another agent's file. */
  sent?(payload: Payload): boolean;
  read(payload: Payload): Delivery;
  /** The reasons for an end that leave nothing half done. */
  orderly: string[] | "if_handed_over";
  /** Its compaction event also comes when nothing is compacted. */
  compactsUnasked?: true;
  /** It sends the first prompt without waiting for the start hook, and may run none. */
  startsUnawaited?: true;
  /** It runs the hooks of the start and of the first prompt at once, and waits for both. */
  startsBesidePrompt?: true;
  /** A subagent's tool calls come as those of a session of its own. */
  hidesSubagents?: true;
  /** The moments of a turn at which `reply` reaches the model. */
  hears: Moment[];
  /** What a hook prints to put `text` before the model. */
  reply(text: string, at: "start" | Moment): string;
  gauge?: Gauge;
}
