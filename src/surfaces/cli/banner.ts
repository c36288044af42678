// The entry of dist/chunks/banner.js. A shell runs `preflight` on entering a folder, so its script holds nothing else.
import preflight from "../../operations/preflight.ts";
import { runAlone } from "./perform.ts";

export const runCommandLine = (argv: string[]): Promise<number> => runAlone(preflight, argv);
