// Our entries among the hooks of an agent's settings file.
import { hookCommand, isOurHook } from "../hook-command.ts";
import { firstText, member, type Provider } from "../provider.ts";
import { JsonSettings, type Path } from "./json.ts";

const items = (value: unknown): unknown[] => Array.isArray(value) ? value : [];

const isOurs = (hook: unknown): boolean => isOurHook(firstText(member(hook, "command"), member(hook, "bash")) ?? "");

/** Where our hooks for one event are: in its list, or in a group that may hold the user's hooks too. */
function ourPaths(settings: JsonSettings, event: string): Path[] {
  return items(settings.get(["hooks", event])).flatMap((item, at): Path[] => {
    if (isOurs(item)) return [["hooks", event, at]];
    return items(member(item, "hooks")).flatMap((hook, inner) =>
      isOurs(hook) ? [["hooks", event, at, "hooks", inner]] : []
    );
  });
}

/** The agent's names for the events that have a hook of ours. */
export function hookedEvents({ wiring }: Provider, file: string, text: string | undefined): string[] {
  const settings = new JsonSettings(file, text);
  return Object.keys(wiring.events).filter((event) => ourPaths(settings, event).length > 0);
}

/** A hook of ours that is there stays as the user has tuned it. */
export function withHooks(provider: Provider, file: string, text: string | undefined): string {
  const { header = {}, events, entry } = provider.wiring;
  const settings = new JsonSettings(file, text);
  for (const [key, value] of Object.entries(header)) if (settings.get([key]) === undefined) settings.add([key], value);
  for (const [theirs, ours] of Object.entries(events)) {
    if (ourPaths(settings, theirs).length > 0) continue;
    settings.append(["hooks", theirs], entry(hookCommand(provider, ours), ours));
  }
  return settings.text;
}

/** Undefined when nothing of the user's is left. */
export function withoutHooks({ wiring }: Provider, file: string, text: string): string | undefined {
  const settings = new JsonSettings(file, text);
  for (const event of Object.keys(settings.get(["hooks"]) ?? {})) {
    for (const path of ourPaths(settings, event).reverse()) {
      const group = path.slice(0, 3);
      settings.remove(items(settings.get([...group, "hooks"])).length > 1 ? path : group);
      settings.prune(["hooks", event]);
    }
  }
  return settings.text === text ? text : settings.remains(wiring.header);
}
