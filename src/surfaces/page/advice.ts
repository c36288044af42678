// What can be done about a record. A plan lists its commands in one row, though some of them rule out others.
import { commandFor } from "../../core/advice.ts";
import type { ResumePlan } from "../../core/plan/plan.ts";
import type { RecordView } from "../../core/record/view.ts";
import { short } from "../../core/text.ts";
import type { Shown, Status } from "./api.ts";
import { isDiverged, isWaiting, lastRecords } from "./marks.ts";

/** One thing to do. `steps` are the commands that run before it. */
export type Choice =
  | { do: "resume" | "resume_anyway" | "take_side" | "keep_side"; record: RecordView; steps: string[] }
  | { do: "take" | "dismiss" | "trust" | "read"; record: RecordView }
  | { do: "fetch"; steps: string[] };

export interface PageAdvice {
  state:
    | "untrusted"
    | "private"
    | "done"
    | "diverged"
    | "continued"
    | "resumed"
    | "not_waiting"
    | "passed_over"
    | "blocked"
    | "ready";
  /** What the plan found. */
  concerns: string[];
  /** Alternatives, of which the reader takes one. */
  choices: Choice[];
}

/** The state says these in the page's own words. */
const LINEAGE_CODES = new Set(["line_diverged", "would_diverge", "already_resumed", "record_continued"]);

const MOST_SIDES = 10;

const GIT_STEPS = new Set(["fetch", "pull", "merge", "switch", "cd"]);

/** The commands that bring the checkout to the record's commit. */
const gitSteps = ({ advice }: ResumePlan): string[] =>
  advice.filter((step) => GIT_STEPS.has(step.do)).map((step) => commandFor(step));

function untrustedChoices({ record }: Shown, plan: ResumePlan): Choice[] {
  const steps = gitSteps(plan);
  return [
    ...record.end === "head" ? [{ do: "dismiss", record } as const] : [],
    ...steps.length > 0 ? [{ do: "fetch", steps } as const] : [],
    ...plan.advice.some((step) => step.do === "trust") ? [{ do: "trust", record } as const] : [],
  ];
}

function sideChoices({ record: open }: Shown, plan: ResumePlan, status: Status): Choice[] {
  return lastRecords(open.line, status).slice(0, MOST_SIDES).map((record) => ({
    do: record.id === status.position?.record ? "keep_side" : "take_side",
    record,
    steps: record.id === open.id ? gitSteps(plan) : [],
  }));
}

function resumeChoices({ record }: Shown, plan: ResumePlan): Choice[] {
  const steps = gitSteps(plan);
  const resume: Choice = { do: "resume", record, steps };
  const take: Choice[] = plan.advice.some((step) => step.do === "take") ? [{ do: "take", record }] : [];
  if (!plan.advice.some((step) => step.do === "resume" && step.accept_source)) return [...take, resume];
  return [
    ...take,
    ...steps.length > 0 ? [resume] : [],
    { do: "resume_anyway", record, steps: [] },
    ...record.end === "head" ? [{ do: "dismiss", record } as const] : [],
  ];
}

export function adviceOn(shown: Shown, plan: ResumePlan, status: Status): PageAdvice {
  const { record, task } = shown;
  const found = [...plan.blockers, ...plan.warnings];
  const concerns = found.filter(({ code }) => !LINEAGE_CODES.has(code)).map(({ message }) => message);
  const settled = (state: PageAdvice["state"], choices: Choice[] = []): PageAdvice => ({
    state,
    concerns: [],
    choices,
  });

  if (found.some(({ code }) => code === "record_private")) return { state: "private", concerns, choices: [] };
  if (record.trust === "untrusted") return { state: "untrusted", concerns, choices: untrustedChoices(shown, plan) };
  if (record.end && task?.outcome === "completed") return settled("done");
  if (isDiverged(record.line, status) && record.end !== "passed_over") {
    const choices = sideChoices(shown, plan, status);
    return { state: "diverged", concerns: record.end && !record.here ? concerns : [], choices };
  }
  const later = lastRecords(record.line, status).filter(({ id }) => id !== record.id);
  const reading = later.slice(0, 1).map((record) => ({ do: "read", record } as const));
  if (!record.end) return settled("continued", reading);
  if (found.some(({ code }) => code === "already_resumed")) return settled("resumed", reading);
  if (record.end === "passed_over") return { state: "passed_over", concerns, choices: resumeChoices(shown, plan) };
  if (!isWaiting(record, status)) return settled("not_waiting");
  return { state: plan.blockers.length > 0 ? "blocked" : "ready", concerns, choices: resumeChoices(shown, plan) };
}

/** Steps are joined so that one which fails stops the rest. Reading a record takes no command. */
export function commandOf(choice: Choice): string | undefined {
  if (choice.do === "fetch") return choice.steps.join(" && ");
  const record = short(choice.record.id);
  switch (choice.do) {
    case "read":
      return undefined;
    case "take":
    case "dismiss":
      return commandFor({ do: choice.do, record });
    // A stranger could make another record whose id starts the same.
    case "trust":
      return commandFor({ do: "trust", record: choice.record.id });
    case "resume_anyway":
      return commandFor({ do: "resume", record, accept_source: true }, "arrive");
    default:
      return [...choice.steps, commandFor({ do: "resume", record }, "arrive")].join(" && ");
  }
}
