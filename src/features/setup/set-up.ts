// The whole of `setup`: the key and its name, the agents' hooks and, when asked, hands-off.
import { providerNamed } from "../../agents/index.ts";
import { deviceName } from "../../core/device-name.ts";
import { asFailure, Failure } from "../../core/failure.ts";
import { type DeviceKey, ensureDeviceKey, findDeviceKey, isNamed, labelDevice } from "../../host/device.ts";
import { isHandsOff, isSwitchedOn, keyOf, saveSetting, type Setting } from "../../host/settings/personal.ts";
import type { SettingsChange } from "../../host/settings/planned-changes.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { refreshConfig } from "../../workspace/open.ts";
import { ownRemote } from "../../workspace/store/destination.ts";
import { openStore } from "../../workspace/store/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { codeOf, listPairs } from "../people/pair.ts";
import { privacyOfClone } from "../privacy/clone.ts";
import { providersInUse } from "./agent-status.ts";
import { installHooks, type InstallInput } from "./install.ts";
import type { Installed, SetUp } from "./results.ts";

export interface SetUpInput {
  hands_off?: boolean;
  private?: boolean;
  provider?: string[];
  label?: string;
}

/** What a person at a terminal can be asked. Each gives undefined for no answer. */
export interface Questions {
  label(): Promise<string | undefined>;
  providers(): Promise<string[] | undefined>;
  private(remote: string): Promise<boolean | undefined>;
  handsOff(remote: string): Promise<boolean | undefined>;
}

async function agentsInUse(workspace: Workspace): Promise<string[] | undefined> {
  try {
    return providersInUse(workspace.top, workspace.variables).map(({ name }) => name);
  } catch (error) {
    if (error instanceof Failure && error.code === "no_provider") return undefined;
    throw error;
  }
}

/** Hooks go where there is nothing to commit. Only an agent whose file for them is already committed has that edited. */
async function planInstalls(workspace: Workspace, provider: string[], handsOff: boolean): Promise<InstallInput[]> {
  const local = { provider, local: true, auto_sync: handsOff, ask_before_full: handsOff };
  const { agents } = await installHooks(workspace, { ...local, dry_run: true });
  const committed = agents.filter(({ hooks }) => !hooks).map((agent) => agent.provider);
  if (committed.length === 0) return [local];
  await installHooks(workspace, { provider: committed, dry_run: true });
  return [{ provider: committed, auto_sync: handsOff }, local];
}

async function makeKey(
  { variables, now }: Workspace,
  before?: DeviceKey,
  label?: string,
): Promise<[DeviceKey, SettingsChange[]]> {
  const isRenamed = label !== undefined && label !== before?.device.label;
  const key = await (isRenamed ? labelDevice(variables, now(), label) : ensureDeviceKey(variables, now()));
  const change: SettingsChange = {
    target: "this device's key",
    action: before ? "updated" : "created",
    what: [`named ${deviceName(key.device.label)}`],
  };
  return [key, before && !isRenamed ? [] : [change]];
}

async function switchOnPersonal(workspace: Workspace, name: Setting, what: string): Promise<SettingsChange[]> {
  const { config } = workspace;
  if (isSwitchedOn(config, name)) return [];
  await saveSetting(workspace.git, config, name, "true");
  return [{ target: `git config ${keyOf(name)}`, action: "updated", what: [what] }];
}

function agentsOf({ agents }: Installed): SetUp["agents"] {
  return agents.map((agent) => {
    const { title, approval, gauge } = providerNamed(agent.provider);
    return { ...agent, title, approval, can_be_asked: gauge !== undefined };
  });
}

/** A remote's address without the parts that may hold a password or a token. */
const withoutCredentials = (url: string): string => url.replace(/:\/\/.*@/s, "://").replace(/\?.*/s, "");

/** Everything is asked and checked before anything is changed. */
export async function setUp(workspace: Workspace, input: SetUpInput, ask?: Questions): Promise<SetUp> {
  const { config } = workspace;
  const [remote, before] = await Promise.all([ownRemote(workspace), findDeviceKey(workspace.variables)]);
  if (input.hands_off && remote === undefined) {
    const remedy = "Run git remote add origin URL, or git config majordomus.remote NAME to choose among several.";
    throw new Failure("missing", "no_remote", `--hands-off needs a remote to sync with. ${remedy}`);
  }
  const needsName = !(before && isNamed(before)) && !workspace.variables.MAJORDOMUS_DEVICE_KEY;
  const label = input.label ?? (needsName ? await ask?.label() : undefined);
  const providers = input.provider ?? await agentsInUse(workspace) ?? await ask?.providers() ?? [];
  const mayAsk = remote !== undefined && !isHandsOff(config);
  const handsOff = input.hands_off ?? (mayAsk && await ask?.handsOff(remote) || false);
  const mayOffer = remote !== undefined && !handsOff && !isSwitchedOn(config, "private")
    && !isSwitchedOn(config, "autoSync");
  const isPrivate = input.private ?? (mayOffer && await ask?.private(remote) || false);
  const installs = await planInstalls(workspace, providers, handsOff);

  const [key, changes] = await makeKey(workspace, before, label);
  if (isPrivate) changes.push(...await switchOnPersonal(workspace, "private", "handovers are private"));
  const installed: Installed[] = [];
  for (const install of installs) {
    installed.push(await installHooks(workspace, install));
    await refreshConfig(workspace);
  }
  changes.push(
    ...installed.flatMap((each) => each.changes),
    ...handsOff ? await switchOnPersonal(workspace, "autoResume", "automatic resume is on") : [],
  );

  await refreshConfig(workspace);
  // A shallow clone, for one, cannot publish. That is better said now than met in the background.
  const privacy = await openStore(workspace)
    .then(async (workspace) => privacyOfClone(workspace, await workspace.store.at(STORE_REF)))
    .catch((error) => void workspace.terminal.notice(`warning: ${asFailure(error).message}`));
  const isOn = (name: Setting): boolean => isSwitchedOn(workspace.config, name);
  const url = config.get(`remote.${remote}.pushurl`) ?? config.get(`remote.${remote}.url`);
  return {
    device: key.device,
    public_key: key.publicKey,
    code: await codeOf(key),
    changes,
    agents: agentsOf(installed.at(-1)!),
    committed_hooks: installs.length > 1 ? installs[0].provider! : [],
    remote,
    url: url && withoutCredentials(url),
    auto_sync: isOn("autoSync"),
    private: privacy !== undefined || isOn("private") || isOn("autoSync"),
    hands_off: isHandsOff(workspace.config),
    pairs: await listPairs(workspace),
  };
}
