// The words that `status` and `status --all` share.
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
