// The page reads through the same GET routes as any other client.
import type { InferOutput } from "valibot";
import type { ResumePlan } from "../../core/plan/plan.ts";
import type status from "../../operations/continuity/status.ts";
import type { Log, LogInput } from "../../operations/views/selection.ts";
import type { Shown } from "../../operations/views/show.ts";

export type Status = InferOutput<typeof status.output>;

interface Answers {
  status: Status;
  log: Log;
  show: Shown;
  plan: ResumePlan;
}

export async function ask<Name extends keyof Answers>(name: Name, input: LogInput = {}): Promise<Answers[Name]> {
  const query = new URLSearchParams(Object.entries(input).map(([member, value]) => [member, String(value ?? "")]));
  const response = await fetch(`/api/v1/continuity/${name}?${query}`).catch(() => {
    throw new Error("The server has stopped. Run majordomus serve again.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error.message);
  return answer;
}

/** Runs one `work` at a time and, of the calls made meanwhile, only the last: a held key does not queue a hundred. */
export function latestOnly(work: (isOvertaken: () => boolean) => Promise<void>): () => Promise<void> {
  let [asked, isRunning] = [0, false];
  return async () => {
    asked++;
    if (isRunning) return;
    isRunning = true;
    try {
      for (let taken = 0; taken < asked;) {
        const turn = taken = asked;
        await work(() => turn < asked);
      }
    } finally {
      isRunning = false;
    }
  };
}
