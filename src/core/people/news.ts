// What a person is told, once, of the devices and teammates that another of their devices has paired or removed.
import * as v from "valibot";
import { cited, citedDevice } from "../briefing/phrases.ts";
import { shellWord } from "../text.ts";
import { shortKey } from "./handed.ts";
import { ROLES } from "./statements.ts";

/** A key that was paired, as results show it. `name` is the device's label, or the teammate's name. */
export const Contact = v.object({
  role: v.picklist(ROLES),
  public_key: v.string(),
  name: v.string(),
  /** By which it can be paired again. */
  code: v.string(),
});
export type Contact = v.InferOutput<typeof Contact>;

/** `dropped` is a key that only a removed device vouches for. `left_out` is this device, when it is one of those.
 * `through` names the device that paired or removed it. */
export const News = v.object({
  what: v.picklist(["joined", "removed", "dropped", "left_out"]),
  ...Contact.entries,
  through: v.string(),
});
export type News = v.InferOutput<typeof News>;

const NOUNS = { device: "Device", sandbox: "Sandbox", teammate: "Teammate" };

export const nameOfContact = ({ role, name }: Contact): string =>
  `${NOUNS[role]} ${role === "teammate" ? cited(name, 64) : citedDevice(name)}`;

function pairingCommand({ role, name, code }: Contact, program: string): string {
  if (role === "device") return `${program} pair ${code}`;
  return `${program} pair --${role} ${shellWord(name)}${role === "teammate" ? ` ${code}` : ""}`;
}

export function describeNews(news: News, program = "majordomus"): string {
  const { what, role, public_key } = news;
  const [who, through] = [nameOfContact(news), citedDevice(news.through)];
  if (what === "removed") return `${who} was removed on ${through}, and no longer counts here.`;
  if (what === "left_out") {
    return `${through} has removed the device that this one was paired on, and so no longer counts this one. To keep it, run `
      + `there: \`${pairingCommand(news, "majordomus")}\``;
  }
  if (what === "dropped") {
    const remedy = role === "sandbox" ? "If you still need it, make it again" : "To keep it, only if you paired it";
    return `${who} does not count here: it was paired on ${through}, which is no longer one of your devices. ${remedy}: `
      + `\`${pairingCommand(news, program)}\``;
  }
  const joined = role === "teammate" ? `was paired on ${through}` : `has joined your devices, through ${through}`;
  return `${who} ${joined}. If that was not you: \`${program} pair --remove ${shortKey(public_key)}\``;
}
