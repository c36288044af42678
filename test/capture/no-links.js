// Loaded before the command, it makes hard links fail as they do on exFAT.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

fs.linkSync = () => {
  throw Object.assign(new Error("operation not permitted"), { code: "EPERM" });
};
syncBuiltinESMExports();
