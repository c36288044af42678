import preflight from "../../operations/preflight.ts";
import { runAlone } from "./perform.ts";

export const runCommandLine = (argv: string[]): Promise<number> => runAlone(preflight, argv);
