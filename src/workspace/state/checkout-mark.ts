// How a checkout is at one moment, in a few values. A position keeps them, so that automatic sync can tell a change.
import type { CheckoutMark, Position } from "../../core/lineage/views.ts";
import { shortDigest } from "../../host/digest.ts";
import { isSwitchedOn, sendsCode } from "../../host/settings/personal.ts";
import { ownUnpushedCommits } from "../../host/store/project-commits.ts";
import { sharedRemotes } from "../store/destination.ts";
import type { Workspace } from "../workspace.ts";
import { type Note, QUOTES_AT } from "./notes.ts";

/** Quotations are in no body, so two notes that read the same may still go with different words. */
export const digestOfWords = ({ body, fields }: Note): string => shortDigest(body + (fields[QUOTES_AT] ?? ""), 16);

export async function markCheckout(workspace: Workspace): Promise<CheckoutMark> {
  const { changes, config, head } = workspace;
  const [{ fingerprint }, listed, unpushed] = await Promise.all([
    changes.fingerprinted(),
    changes.inStatus(),
    sendsCode(config) ? ownUnpushedCommits(workspace, sharedRemotes(workspace)) : undefined,
  ]);
  const staged = listed.filter(({ head, index, unsettled }) => head !== index || unsettled)
    .map(({ path, index, unsettled = index }) => `${unsettled} ${path}`).sort();
  const isClean = fingerprint === undefined && staged.length === 0;
  return { head, edits: isClean ? undefined : shortDigest([fingerprint, ...staged].join("\0"), 16), unpushed };
}

/** Undefined where nothing is saved automatically, since the mark costs git processes. */
export const markIfAutomatic = async (workspace: Workspace): Promise<CheckoutMark | undefined> =>
  isSwitchedOn(workspace.config, "autoSync") ? await markCheckout(workspace) : undefined;

/**
 * Whether the branch has changes that its position does not know. A position that is then resumed gets no mark, so that
 * they are saved all the same.
 */
export async function hasUnsavedCode(workspace: Workspace, { position }: { position?: Position }): Promise<boolean> {
  const now = position?.here && await markIfAutomatic(workspace);
  return !!now && now.edits !== undefined && now.edits !== position.here!.edits;
}
