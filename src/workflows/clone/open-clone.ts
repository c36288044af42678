// Opens what every command on records starts from: this clone's identity, trust list, device key and store.
import type { Withdrawn } from "../../core/lineage/graph.ts";
import type { TrustList } from "../../core/trust.ts";
import type { Checkout } from "../../host/checkout.ts";
import { type DeviceKey, findDeviceKey } from "../../host/device.ts";
import type { Environment } from "../../host/environment.ts";
import type { GitConfig } from "../../host/git/config.ts";
import type { Repository } from "../../host/git/repository.ts";
import { repositoryIdentity } from "../../host/identity.ts";
import type { Declarations } from "../../host/settings/files.ts";
import { Store } from "../../host/store/store.ts";
import { amendments } from "../../host/trust/amendments.ts";
import { currentTrust } from "../../host/trust/current.ts";

export interface Clone {
  env: Environment;
  repository: Repository;
  /** Absent in a bare repository. */
  checkout?: Checkout;
  config: GitConfig;
  declarations: Declarations;
  identity: string;
  trust: TrustList;
  withdrawn: Withdrawn;
  /** Absent until this device has one. */
  key?: DeviceKey;
  hasRemote: boolean;
  store: Store;
  keepsCache: boolean;
}

/** With `keepsCache: false`, nothing that is read through it writes a file. */
export async function openClone(env: Environment, { keepsCache = true } = {}): Promise<Clone> {
  const repository = await env.repository();
  const [checkout, config, { declarations, list, withdrawn }, key] = await Promise.all([
    repository.top === undefined ? undefined : env.checkout(),
    env.config(),
    currentTrust(env),
    findDeviceKey(env.variables),
  ]);
  const [localPin] = amendments(config, "repository").keys();
  const identity = await repositoryIdentity(repository, declarations, {
    localPin,
    cacheUse: keepsCache ? "update" : "read",
  });
  const options = { identity, withdrawn, keepsCache, terminal: env.terminal, key };
  const asked = JSON.stringify([identity, [...withdrawn], keepsCache, key?.publicKey]);
  const store = await repository.git.once(`store ${asked}`, () => Promise.resolve(new Store(repository, options)));
  return {
    env,
    repository,
    checkout,
    config,
    declarations,
    identity,
    trust: { ...list, ownKey: key?.publicKey },
    withdrawn,
    key,
    hasRemote: config.remotes().length > 0,
    store,
    keepsCache,
  };
}

/** For after damage has been cleared away, which removes objects that were read. */
export function forgetStores(repository: Repository): void {
  repository.git.forget();
}
