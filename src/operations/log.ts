import continuityLog from "./continuity/log.ts";

export default {
  ...continuityLog,
  command: "log",
  summary: "Draw the handovers so far, latest first, with a column for each device",
  details: undefined,
  example: "majordomus log --branch main",
} satisfies typeof continuityLog;
