// The entry of dist/chunks/banner.js. A shell runs `preflight` on entering a folder, so its script holds nothing else.
import { preflightCommand as preflight } from "../../features/banner/banner.ts";
import { runAlone } from "./perform.ts";

export const runCommandLine = (argv: string[]): Promise<number> => runAlone(preflight, argv);
