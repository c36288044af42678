// The last answer of `continuity status`, which every part of the page draws from.
import { ask, type FilterChoices, type Status } from "./api.ts";
import { learnDevices } from "./devices.ts";

let status: Status | undefined;
let reading: Promise<Status> | undefined;
let choices: FilterChoices = { devices: [], branches: [] };

/** What the devices and branches depend on: the store, and whose word counts. */
const storeState = ({ store, lines }: Status): string =>
  JSON.stringify([store.tip, store.records, lines.map(({ heads }) => heads.map(({ trust }) => trust))]);

async function read(): Promise<Status> {
  const [now, first] = await Promise.all([ask("api/v1/continuity/status"), status ? undefined : ask("page/filter")]);
  if (!status || storeState(status) !== storeState(now)) choices = first ?? await ask("page/filter");
  learnDevices([...choices.devices, ...now.device ? [{ device: now.device, trust: "this_device" } as const] : []]);
  return status = now;
}

export const readStatus = (): Promise<Status> => reading ??= read().finally(() => reading = undefined);

export const currentStatus = (): Promise<Status> => status ? Promise.resolve(status) : readStatus();

export const filterChoices = (): FilterChoices => choices;
