// Loaded before the command: SIGKILLs it just before its write number DIE_AT.
import process from "node:process";
import { beforeEachWrite } from "./writes.js";

let left = Number(process.env.DIE_AT);
beforeEachWrite(() => --left === 0 && process.kill(process.pid, "SIGKILL"));
