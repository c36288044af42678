// Every event that this release writes to the ledger. Members are in snake case, as they are in the file.

/** Whether a session ended in good order. Some agents never say, and then a written handover is the sign. */
export type Orderly = boolean | "if_handed_over";

interface AgentSession {
  provider?: string;
  provider_session?: string;
}

type FromProvider = AgentSession & { provider_event: string };

export type ProviderOutcome =
  | { event: "provider.event.received"; reason?: string; orderly?: Orderly }
  | { event: "provider.event.skipped"; reason: string }
  | { event: "provider.event.failed"; reason: string };

type Happening =
  | { event: "task.started"; profile: string; owner: string; scope: string[] }
  | { event: "task.amended"; scope: string[] }
  | { event: "task.finished"; outcome: string }
  | { event: "task.refused"; outcome: string; unmet: string[] }
  | { event: "task.handed_over"; handover_path: string; closed: boolean }
  | { event: "task.checkpoint"; checkpoint_path: string }
  | { event: "decision.recorded"; decision: string }
  /** `came_with` names the handover with which a question arrived from another machine. */
  | { event: "question.opened"; question: string; came_with?: string }
  | { event: "question.resolved"; question: string; answer: string }
  | { event: "session.started"; owner: string } & AgentSession
  | { event: "session.closed"; outcome: string; session_path: string }
  | { event: "session.recovered"; session_id: string; reason: string }
  | { event: "continuity.published"; record: string; handover: string }
  /** `private_line` marks a private record from a device that is not this person's own. */
  | { event: "continuity.resumed"; record: string; handover_path: string; private_line?: true }
  | { event: "branch.renamed"; from: string; to: string; at: number }
  | { event: "ledger.rotated"; archived: number; kept: number; archive?: string }
  | ProviderOutcome & FromProvider;

/** `session` is the id of the episode in which it happened. */
export type LedgerEvent = Happening & { session?: string; task_id?: string };

export type EventType = LedgerEvent["event"];
