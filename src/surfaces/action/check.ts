// Verifies a remote's store from a CI checkout. What is checked out has no say: anyone may have proposed it.
import { Failure } from "../../core/failure.ts";
import { explained, isRefMissing, Verified, verifyStore } from "../../features/verify/verify.ts";
import { createEnvironment, type Environment } from "../../host/environment.ts";
import { RemoteLink } from "../../host/store/link.ts";
import { trackingRef } from "../../host/store/refs.ts";
import { chooseRemote } from "../../workspace/store/destination.ts";
import type { ActionInputs } from "./inputs.ts";

async function check(env: Environment, link: RemoteLink, inputs: ActionInputs): Promise<Verified> {
  const { trustedBranch, ref, allowEmpty, strict } = inputs;
  const trusted = trustedBranch === undefined ? "HEAD" : `refs/heads/${trustedBranch.replace(/^refs\/heads\//, "")}`;
  const listed = (await link.list([trusted])).get(trusted);
  if (!listed) {
    const cause = `${link.name} has no ${trustedBranch ? `branch ${trustedBranch}` : "default branch"}.`;
    throw new Failure("missing", "revision_unknown", `${cause} Set trust-from to the branch with the trust list.`);
  }
  const into = `${trackingRef(link.name)}-trusted`;
  // A new environment each time, since a fetch changes whether the clone is shallow.
  const verify = (): Promise<Verified> =>
    verifyStore(createEnvironment(env), { remote: link.name, ref, trust_from: into, allow_empty: allowEmpty, strict });

  const { shallow } = await env.repository();
  await (shallow ? link.fetchShallow(trusted, into, "none") : link.fetch(trusted, listed, into));
  try {
    return await verify();
  } catch (error) {
    if (!(shallow && error instanceof Failure && error.code === "repository_unknown")) throw error;
    // With no identity pinned, only the root commits can say which repository this is.
    await link.fetchShallow(trusted, into, "all");
    return verify();
  }
}

export async function checkRemote(inputs: ActionInputs): Promise<Verified> {
  const env = createEnvironment({ directory: inputs.path });
  const link = await RemoteLink.open(env, (await chooseRemote(env, inputs.remote ?? "origin"))!);
  try {
    return await check(env, link, inputs);
  } catch (error) {
    if (!isRefMissing(error)) throw explained(error, link);
    const remedy = "Check the input ref, or set allow-empty: true if none is expected.";
    throw new Failure(error.kind, error.code, `${link.name} has no ${error.reference}. ${remedy}`);
  }
}
