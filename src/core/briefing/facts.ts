// All that a briefing is laid out from. Members that reach JSON output are in snake case.
import type { Decision } from "../record/format.ts";
import type { Age } from "./freshness.ts";

export const DIVERGENCES = ["different_context", "exact", "advanced", "diverged"] as const;
export type Divergence = typeof DIVERGENCES[number];

/** A handover or a checkpoint with both of its labels. */
export interface Labelled extends Age {
  path: string;
  divergence: Divergence | "unknown";
  derived: boolean;
  created_at?: string;
  /** Where a resumed handover came from. */
  device?: string;
  trust?: string;
}

export interface Quotable extends Labelled {
  body: string;
}

/** The latest words that someone wrote, and the record derived after them, if there is one. */
export interface Evidence {
  record: Quotable;
  since?: Quotable;
}

export interface WaitingOffer {
  record: string;
  device: string;
  branch?: string;
  task?: string;
  age_minutes?: number;
}

export interface Travel {
  offers: WaitingOffer[];
  /** The offer that continues this checkout's position. */
  movedOn?: WaitingOffer;
  /** The record in which another checkout completed the task that this one stands on. */
  completed?: { record: string; device: string };
  unpublished: boolean;
  pending: number;
  failedSync?: { remote: string; outcome: string };
  refusal?: string;
}

/** Whether the local Next Action is out of date. One not yet published may be the start of new work. */
export const isOvertaken = ({ movedOn, completed, unpublished }: Travel): boolean =>
  movedOn !== undefined || completed !== undefined && !unpublished;

export interface BriefingFacts {
  episode?: string;
  otherEpisodes: number;
  branch?: string;
  head?: string;
  changed: string[];
  handover?: Evidence;
  /** How the handover's task ended, when that is known. */
  handoverTaskOutcome?: string;
  /** The path of a handover that another episode wrote after this one's own. */
  laterHandover?: string;
  questions: string[];
  travel: Travel;
  checkpoint?: Evidence;
  task?: { id: string; title: string; outcome: string; scope: string[] };
  /** Newest first. */
  decisions: Decision[];
  /** What could not be read. */
  problems: string[];
}
