// Nobody is there to mend the words of a record that goes by itself. So those that would have it refused stay behind,
// and the rest goes.
import { withShortHomes } from "../../core/handover/local-paths.ts";
import { NONE } from "../../core/handover/sections.ts";
import { numbered } from "../../core/handover/typed-text.ts";
import type { RecordFacts } from "../../core/record/compose.ts";
import type { Decision, TaskRef } from "../../core/record/format.ts";
import { allText } from "../../core/record/portability.ts";
import { homeDirectory } from "../../host/environment.ts";
import { screenText } from "../../host/screening.ts";
import { surroundingsOf, type Workspace } from "../../workspace/workspace.ts";
import { recordEscaperFor } from "../notes/cautions.ts";
import type { Gathered } from "./gather-record.ts";

async function refusedLines(workspace: Workspace, text: string): Promise<number[]> {
  const escape = await recordEscaperFor(text, workspace);
  return (await screenText(escape(text), surroundingsOf(workspace))).map(({ line }) => line - 1);
}

const NO_WORDS = `# Objective\n${NONE}\n\n# Current State\nIts words could not be sent.\n\n# Next Action\n${NONE}\n`;

/**
 * A line that the program listed, such as a commit's subject, can be left out alone. Somebody's own text may hold the
 * same secret in a form that screening misses, so the last words that went stand in for all of it.
 */
async function sendableHandover({ workspace, facts }: Gathered): Promise<RecordFacts["handover"]> {
  const { handover, inherited } = facts;
  const rows = withShortHomes(handover.body, homeDirectory(workspace.variables)).split("\n");
  const refused = await refusedLines(workspace, rows.join("\n"));
  const written = rows.findIndex((row) => /^(Checkpoint of|As the handover of|# Next Action)/.test(row));
  if (refused.every((at) => at < written && /^(- |Uncommitted: |Task \()/.test(rows[at]))) {
    return { ...handover, body: rows.filter((_, at) => !refused.includes(at)).join("\n") };
  }
  const earlier = inherited?.task?.outcome === "completed" ? undefined : inherited?.handover;
  const { body = NO_WORDS, head = handover.head, created_at = handover.created_at } = earlier ?? {};
  return { ...handover, body, head, created_at };
}

/** `hasLost` is false when shortening the paths of this machine was enough. */
export async function withoutRefusedWords(gathered: Gathered): Promise<{ rest: Gathered; hasLost: boolean }> {
  const { workspace, facts } = gathered;
  const sendable = async <T extends Decision | TaskRef>(items: T[]): Promise<T[]> => {
    const refused = await Promise.all(items.map((item) => refusedLines(workspace, allText(item))));
    return items.filter((_, at) => refused[at].length === 0);
  };
  const [handover, log, [task]] = await Promise.all([
    sendableHandover(gathered),
    sendable(facts.log),
    sendable(facts.task ? [facts.task] : []),
  ]);
  const hasLost = handover.body !== withShortHomes(facts.handover.body, homeDirectory(workspace.variables))
    || log.length < facts.log.length || task !== facts.task;
  const lines = numbered(handover.body.replace(/\n$/, ""));
  return {
    rest: { ...gathered, facts: { ...facts, handover, log, task }, handover: { ...gathered.handover, lines } },
    hasLost,
  };
}
