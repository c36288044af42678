// Our entries among the hooks of an agent's settings file.
import { hookCommand, isOurHook, userHookCommand } from "../hook-command.ts";
import { isOurPlugin, pluginHearsEveryTool, withPlugin, withUserPlugin } from "../opencode-plugin.ts";
import { firstText, member } from "../payloads.ts";
import type { EventName, Provider, Wiring } from "../provider.ts";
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
  if (!wiring.entry) return isOurPlugin(text) ? Object.keys(wiring.events) : [];
  const settings = new JsonSettings(file, text);
  return Object.keys(wiring.events).filter((event) => ourPaths(settings, event).length > 0);
}

/** Where the matcher stands that we gave the hook after a tool, unless the user has changed it or shares it. */
function ourMatcher(settings: JsonSettings, { tools }: Wiring): Path | undefined {
  return ourPaths(settings, tools.event).map((path) => path.slice(0, 3))
    .filter((group) => items(settings.get([...group, "hooks"])).length <= 1)
    .map((group) => [...group, "matcher"]).find((path) =>
      [tools.matcher, tools.earlier].some((ours) => ours !== undefined && ours === settings.get(path))
    );
}

/** Whether the hook after a tool is as it is installed when no feature needs every call. */
export function hearsFewTools({ wiring }: Provider, file: string, text: string | undefined): boolean {
  if (!wiring.entry) return isOurPlugin(text) && !pluginHearsEveryTool(text);
  return ourMatcher(new JsonSettings(file, text), wiring) !== undefined;
}

interface Needs {
  /** A feature is on that acts after any tool. */
  everyTool: boolean;
  platform: string;
  /** The events that another file of the agent's already hooks well enough. */
  covered?: string[];
  /** The file is the user's own, and holds in every folder. */
  isUsers?: boolean;
}

/** A command that was written elsewhere, and not edited since, is replaced by the one that Windows can run too. */
function adaptToWindows(settings: JsonSettings, provider: Provider, path: Path, event: EventName): void {
  const [elsewhere, windows] = ["linux", "win32"].map((platform) => hookCommand(provider, event, platform));
  if (settings.get([...path, "command"]) === elsewhere) settings.set([...path, "command"], windows);
  const lacksPowerShell = settings.get([...path, "bash"]) === elsewhere && !settings.get([...path, "powershell"]);
  if (lacksPowerShell) settings.add([...path, "powershell"], windows);
}

/**
 * A hook of ours that is there stays as the user has tuned it. One that runs after every tool is never narrowed, since
 * a teammate who shares the file may need it.
 */
export function withHooks(provider: Provider, file: string, text: string | undefined, needs: Needs): string {
  const { header = {}, events, tools, entry } = provider.wiring;
  const { everyTool, platform, covered, isUsers } = needs;
  const command = isUsers ? userHookCommand : hookCommand;
  if (!entry) return isUsers ? withUserPlugin(text) : withPlugin(text, everyTool);
  const settings = new JsonSettings(file, text);
  for (const [key, value] of Object.entries(header)) if (settings.get([key]) === undefined) settings.add([key], value);
  for (const [theirs, ours] of Object.entries(events)) {
    const present = ourPaths(settings, theirs);
    if (platform === "win32") present.forEach((path) => adaptToWindows(settings, provider, path, ours));
    if (present.length > 0 || covered?.includes(theirs)) continue;
    const matcher = theirs === tools.event && !everyTool ? tools.matcher : undefined;
    settings.append(["hooks", theirs], { matcher, ...entry(command(provider, ours, platform), ours, platform) });
  }
  const narrow = ourMatcher(settings, provider.wiring);
  if (narrow && (everyTool || !tools.matcher)) settings.remove(narrow);
  else if (narrow && tools.matcher && settings.get(narrow) !== tools.matcher) settings.set(narrow, tools.matcher);
  return settings.text;
}

/** Undefined when nothing of the user's is left. */
export function withoutHooks({ wiring }: Provider, file: string, text: string): string | undefined {
  if (!wiring.entry) return isOurPlugin(text) ? undefined : text;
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
