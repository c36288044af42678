// Admits every file of a ref from its bytes. No cache, device key or working tree has a part in it.
import * as v from "valibot";
import type { Backend } from "../../core/crypto/backend.ts";
import { Failure } from "../../core/failure.ts";
import { describeCause, remediesFor } from "../../core/hosts/wording.ts";
import { MESH } from "../../core/lineage/exchange.ts";
import { auditRecords } from "../../core/record/audit.ts";
import { countRefused, type Diagnostic, diagnostic, withUpgradeAdvice } from "../../core/record/diagnostic.ts";
import type { RecordLinks } from "../../core/record/summary.ts";
import { DiagnosticView } from "../../core/record/view.ts";
import { MESH_FILE } from "../../core/settings/defaults.ts";
import { lines } from "../../core/text.ts";
import type { TreeFile } from "../../host/admission/blobs.ts";
import { admitFiles } from "../../host/admission/bulk.ts";
import { listFiles } from "../../host/admission/listing.ts";
import { ignoreGitFailure } from "../../host/git/git.ts";
import { Unreachable } from "../../host/git/network.ts";
import { commitNamed } from "../../host/git/refs.ts";
import type { Repository } from "../../host/git/repository.ts";
import { withCloneLock } from "../../host/lock.ts";
import { type Declarations, readDeclarations } from "../../host/settings/files.ts";
import { valueOf } from "../../host/settings/personal.ts";
import { blankFileOf, storeDamaged } from "../../host/store/damage.ts";
import type { RemoteLink } from "../../host/store/link.ts";
import type { RecordTree } from "../../host/store/record-tree.ts";
import { requireCommit, STORE_REF, storeRefsAmong, trackingRef } from "../../host/store/refs.ts";
import { Remote } from "../../host/store/remote.ts";
import { saveCommits } from "../../host/store/saves.ts";
import { ordinaryTree } from "../../host/store/trees.ts";
import { amendments, declaredTrust } from "../../host/trust/amendments.ts";
import type { Authority } from "../../host/trust/default-branch.ts";
import { repositoryIdentity } from "../../workspace/settings/identity.ts";
import { chooseRemote } from "../../workspace/store/destination.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { learnSettings } from "../sync/learn-settings.ts";
import { addSerials, admitSaves } from "./saves.ts";

export const BackendName = v.picklist(["wasm", "noble"]);

export const Verified = v.object({
  ok: v.boolean(),
  reference: v.string(),
  tip: v.nullable(v.string()),
  repository: v.string(),
  backend: BackendName,
  records: v.number(),
  /** The autosaves beside the store that were admitted. */
  saves: v.number(),
  refused: v.number(),
  untrusted: v.number(),
  diagnostics: v.array(DiagnosticView),
});
export type Verified = v.InferOutput<typeof Verified>;

interface VerifyInput {
  ref?: string;
  remote?: string;
  repository?: string;
  trust_from?: string;
  ignore_trust?: boolean;
  allow_empty?: boolean;
  strict?: boolean;
  backend?: Backend;
  jobs?: number;
}

interface Target {
  reference: string;
  tip?: string;
  /** By record, the commit of each autosave. */
  saves: Map<string, string>;
}

/** An unreachable remote as a `Failure` with its remedy. Any other error is given back as it is. */
export function explainUnreachable(error: unknown, { name }: { name: string }): unknown {
  if (!(error instanceof Unreachable)) return error;
  const { said, cause } = error.failed;
  const remedy = cause
    ? lines(`${describeCause(cause, name)}.`, remediesFor(cause, name))
    : "Check the remote, then run the command again.";
  const message = `Could not reach ${name}: ${said}\n${remedy}`;
  return new Failure("declined", "unreachable", message);
}

async function authorityAt({ git }: Repository, name: string): Promise<Authority> {
  const commit = await commitNamed(git, name);
  if (commit) return { name, commit };
  const message = "--trust-from names no commit of this clone. Fetch it first. Name a tag in full, as refs/tags/NAME.";
  throw new Failure("missing", "revision_unknown", message);
}

/** Into no ref, since only a sync may change what this clone is offered. */
async function fetchListedSaves({ git }: Workspace, link: RemoteLink): Promise<Map<string, string>> {
  for (let tries = 1;; tries++) {
    const commits = [...link.saves.values()];
    const found = await Promise.all(commits.map((commit) => git.objects.describe(commit)));
    const lacking = commits.filter((_, at) => !found[at]);
    if (lacking.length === 0 || await link.fetchCommits(lacking)) return link.saves;
    if (tries === 3) throw new Unreachable("It did not give the autosaves that it lists.");
    // A device that is at work may have replaced one meanwhile.
    await link.list([]);
  }
}

async function fetchTarget(
  workspace: Workspace,
  remote: Remote,
  asked: string | undefined,
  authority?: Authority,
): Promise<Target> {
  const { main: link, source } = remote;
  const { shared } = await readDeclarations(workspace, authority);
  const [reference] = await storeRefsAmong(workspace.git, asked, valueOf(workspace.config, "ref"), shared.ref);
  return withCloneLock(workspace, "sync", async () => {
    // The tracking ref itself must not move, because it tells `status` what the last sync saw.
    const into = `${trackingRef(link.name)}-verified`;
    const fetched = await link.fetch(reference, (await link.list([reference])).get(reference), into);
    const tip = fetched && await requireCommit(workspace, reference, fetched);
    if (tip) await link.complete(tip);
    if (!authority && source !== link) await source.list([]);
    await remote.saveBranches();
    if (!authority) await learnSettings(workspace, remote);
    return { reference, tip, saves: await fetchListedSaves(workspace, link) };
  });
}

async function locate(
  workspace: Workspace,
  input: VerifyInput,
  authority?: Authority,
): Promise<Target & { declarations: Declarations }> {
  if (input.remote === undefined) {
    const reference = input.ref ?? STORE_REF;
    const blank = reference === STORE_REF && blankFileOf(workspace, reference);
    if (blank) throw storeDamaged(blank);
    const [tip, declarations] = await Promise.all([
      commitNamed(workspace.git, reference),
      readDeclarations(workspace, authority),
    ]);
    return { reference, tip, declarations, saves: reference === STORE_REF ? await saveCommits(workspace) : new Map() };
  }
  if (input.remote === MESH) {
    throw new Failure(
      "usage",
      "usage",
      "The mesh has no ref of its own. Leave out --remote to verify what has come by it.",
    );
  }
  const remote = await Remote.open(workspace, chooseRemote(workspace, input.remote)!);
  try {
    await remote.source.completeSettings(authority);
    const target = await fetchTarget(workspace, remote, input.ref, authority);
    // The fetch may have brought newer settings.
    return { ...target, declarations: await readDeclarations(workspace, authority) };
  } catch (error) {
    throw explainUnreachable(error, remote);
  }
}

/** It names the ref, so that each surface can word the remedy with its own name for `--allow-empty`. */
type RefMissing = Failure & { reference: string };

export const isRefMissing = (error: unknown): error is RefMissing => error instanceof Failure && "reference" in error;

function refMissing({ remote }: VerifyInput, reference: string): RefMissing {
  const cause = `${remote ?? "This clone"} has no ${reference}.`;
  const remedy = remote === undefined ? "Pass --remote origin to fetch it" : "Check --ref";
  const message = `${cause} ${remedy}, or pass --allow-empty if none is expected.`;
  return Object.assign(new Failure("missing", "ref_missing", message), { reference });
}

function noList({ name }: Authority): Diagnostic {
  const remedy = "Run majordomus continuity trust add on each device and merge that, or pass --ignore-trust.";
  const message = `${name} has no trust list (${MESH_FILE}), so no signer was checked. ${remedy}`;
  return diagnostic("warning", "trust_list_missing", message);
}

async function filesAt({ git }: Workspace, tip: string): Promise<RecordTree | TreeFile[]> {
  const tree = (await git.objects.describe(`${tip}^{tree}`).catch(ignoreGitFailure))?.oid;
  return tree && await ordinaryTree(git, tree) || listFiles(git, tip);
}

export async function verifyStore(workspace: Workspace, input: VerifyInput): Promise<Verified> {
  const authority = input.trust_from === undefined ? undefined : await authorityAt(workspace, input.trust_from);
  const { reference, tip, saves: commits, declarations } = await locate(workspace, input, authority);
  if (tip === undefined && commits.size === 0 && !input.allow_empty) throw refMissing(input, reference);
  const [localPin] = authority ? [] : amendments(workspace.config, "repository").keys();
  const [identity, files] = await Promise.all([
    input.repository ?? repositoryIdentity(workspace, declarations, { localPin, from: authority?.commit }),
    tip === undefined ? [] : filesAt(workspace, tip),
  ]);
  const { backend, verdicts, byWorkers } = await admitFiles(workspace.git, files, {
    repository: identity,
    detail: "links",
    backend: input.backend,
    jobs: input.jobs,
    progress: (done, total) => workspace.terminal.progress("Verifying records", done, total),
  });
  if (workspace.variables.MAJORDOMUS_DEBUG) {
    workspace.terminal.notice(`Workers took ${byWorkers} of ${verdicts.length} files.`);
  }
  const records = new Map<string, RecordLinks>();
  const refusals: Diagnostic[] = [];
  for (const verdict of verdicts) {
    if ("admitted" in verdict) records.set(verdict.admitted.id, verdict.admitted);
    else refusals.push(verdict.refusal);
  }
  const trust = input.ignore_trust ? undefined : declaredTrust(declarations);
  const beside = await admitSaves(workspace, commits, records, { repository: identity, backend: input.backend });
  refusals.push(...beside.refusals);
  let audit = auditRecords(records, declarations.shared, trust, beside.saves);
  if (audit.forked.length > 0) {
    await addSerials(workspace, Array.isArray(files) ? files : files.files(), records, identity, audit.forked);
    audit = auditRecords(records, declarations.shared, trust, beside.saves);
  }
  const lacksList = authority && !declarations.mesh && !input.ignore_trust;
  const diagnostics = [...lacksList ? [noList(authority)] : [], ...withUpgradeAdvice(refusals), ...audit.diagnostics];
  return {
    ok: !diagnostics.some(({ severity }) => input.strict || severity === "error"),
    reference,
    tip: tip ?? null,
    repository: identity,
    backend,
    records: records.size,
    saves: beside.saves.length,
    refused: countRefused(refusals),
    untrusted: audit.untrusted,
    diagnostics,
  };
}
