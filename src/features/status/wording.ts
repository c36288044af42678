// The words that `status` and `status --all` share.
import { commandLine } from "../../core/advice.ts";
import { brief } from "../../core/briefing/phrases.ts";
import { deviceName } from "../../core/device-name.ts";
import type { OwnWork } from "./own-work.ts";

export const placeOf = ({ device }: OwnWork): string =>
  device === undefined ? "this machine" : brief(deviceName(device), 40);

const WITHHELD = "(withheld, because its signer is no longer trusted)";

function wordsOr(text: string | undefined, { withheld }: OwnWork, most: number): string {
  return text ? brief(text, most) : withheld ? WITHHELD : "(none is recorded)";
}

export const objectiveOf = (work: OwnWork, most: number): string => wordsOr(work.objective, work, most);

export const nextStepOf = (work: OwnWork, most: number): string => wordsOr(work.next_action, work, most);

export const HOW_TO_END = "majordomus done --branch NAME";

export const hasBranch = ({ branch }: OwnWork): boolean => branch !== undefined;

/** The command that ends work on a detached HEAD, which has no name. `repository` is for a reader who is outside it. */
export function howToEndDetached(work: OwnWork, repository?: string): string | undefined {
  const { checkout, record } = work;
  if (hasBranch(work) || !checkout && !record) return undefined;
  const folder = checkout ?? repository;
  return commandLine([...folder ? [{ do: "cd", folder } as const] : [], {
    do: "done",
    record: checkout ? undefined : record,
  }]);
}
