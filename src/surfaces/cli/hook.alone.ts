import session from "../../operations/capture/session.ts";
import { runAlone } from "./perform.ts";

export const runCommandLine = (argv: string[]): Promise<number> => runAlone(session, argv);
