// What every continuity command starts from: this clone's identity, trust list, key and store.
import type { Withdrawn } from "../../core/lineage/graph.ts";
import type { TrustList } from "../../core/trust.ts";
import type { Checkout } from "../../host/checkout.ts";
import { type DeviceKey, findDeviceKey } from "../../host/device.ts";
import type { Environment } from "../../host/environment.ts";
import type { Repository } from "../../host/git/repository.ts";
import { repositoryIdentity } from "../../host/identity.ts";
import { amendedTrust, amendedWithdrawn, amendments } from "../../host/settings/amendments.ts";
import { type Declarations, readDeclarations } from "../../host/settings/files.ts";
import { Store } from "../../host/store/store.ts";

export interface Clone {
  env: Environment;
  repository: Repository;
  /** Absent in a bare repository. */
  checkout?: Checkout;
  declarations: Declarations;
  identity: string;
  trust: TrustList;
  withdrawn: Withdrawn;
  /** Absent until this device has one. */
  key?: DeviceKey;
  hasRemote: boolean;
  store: Store;
}

/** With `keepsCache: false`, nothing that is read through it writes a file. */
export async function openClone(env: Environment, { keepsCache = true } = {}): Promise<Clone> {
  const repository = await env.repository();
  const [checkout, config, declarations, key] = await Promise.all([
    repository.top === undefined ? undefined : env.checkout(),
    env.config(),
    readDeclarations(repository),
    findDeviceKey(env.variables),
  ]);
  const [noted] = amendments(config, "repository").keys();
  const [identity, trust] = await Promise.all([
    repositoryIdentity(repository, declarations, { noted }),
    amendedTrust(repository.git, config, declarations),
  ]);
  const withdrawn = amendedWithdrawn(config, declarations);
  const store = new Store(repository, { identity, withdrawn, keepsCache, terminal: env.terminal });
  return {
    env,
    repository,
    checkout,
    declarations,
    identity,
    trust: { ...trust, ownKey: key?.publicKey },
    withdrawn,
    key,
    hasRemote: config.remotes().length > 0,
    store,
  };
}
