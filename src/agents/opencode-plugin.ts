// Tells our plugin for OpenCode from other files, and brings it up to date.
import { markOf } from "../core/state/progress.ts";
import { plainLines } from "../core/text.ts";
import { EVERY_TOOL, FEW_TOOLS, pluginText } from "./opencode-plugin-text.ts";

export const isOurPlugin = (text: string | undefined): text is string =>
  text?.includes("majordomus capture session --provider opencode") === true;

/** Ours, but OpenCode 2 refuses it, and says so only in its log. */
export const isOutdatedPlugin = (text: string | undefined): boolean =>
  isOurPlugin(text) && !/\b(export|as)\s+default\b/.test(text);

export const pluginHearsEveryTool = (text: string): boolean => !text.includes(FEW_TOOLS);

/** The checksums of the plugins that earlier installs wrote. A change to the text adds the last one's here. */
const EARLIER_PLUGINS = ["4431-2098372067", "5131-4070722592"];

/** An install replaces it, since nobody has edited it. */
export const isEarlierPlugin = (text: string): boolean =>
  EARLIER_PLUGINS.includes(markOf([plainLines(text).replace(EVERY_TOOL, FEW_TOOLS)]));

/** A file that the user has tuned stays as it is. */
function upToDate(text: string | undefined, place: "checkout" | "user"): string {
  return text?.trim() && !isEarlierPlugin(text) ? text : pluginText(place);
}

export function withPlugin(text: string | undefined, everyTool: boolean): string {
  const plugin = upToDate(text, "checkout");
  return everyTool || text?.includes(EVERY_TOOL) ? plugin.replace(FEW_TOOLS, EVERY_TOOL) : plugin;
}

/** The plugin in the user's own settings, which OpenCode loads in every folder. */
export const withUserPlugin = (text: string | undefined): string => upToDate(text, "user");
