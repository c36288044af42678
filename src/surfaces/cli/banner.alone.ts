import { preflightCommand as preflight } from "../../features/banner/banner.ts";
import { runAlone } from "./perform.ts";

export const runCommandLine = (argv: string[]): Promise<number> => runAlone(preflight, argv);
