// The coding agents that this program can be installed for.
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";
import type { Payload, Provider } from "./provider.ts";
import { vsCode } from "./vs-code.ts";

export const PROVIDERS = [claudeCode, codex, gemini, cursor, copilot, opencode];
export const PROVIDER_NAMES = PROVIDERS.map(({ name }) => name);

export const providerNamed = (name: string): Provider => PROVIDERS[PROVIDER_NAMES.indexOf(name)];

export const providersNamed = (names: string[]): Provider[] => PROVIDERS.filter(({ name }) => names.includes(name));

/** The agent that sent a payload to the hook of `named`. Cursor and Copilot also run Claude Code's hooks. */
export function sender(named: Provider, payload: Payload): Provider {
  if ((named === claudeCode || named === copilot) && vsCode.sent!(payload)) return vsCode;
  if (named !== claudeCode) return named;
  return PROVIDERS.find((provider) => provider.sent?.(payload)) ?? named;
}
