import preflight from "../../operations/episode/preflight.ts";
import { runAlone } from "./perform.ts";

export const runCommandLine = (argv: string[]): Promise<number> => runAlone(preflight, argv);
