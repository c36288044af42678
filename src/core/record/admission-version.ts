/** Raise it when any file's verdict or summary could change: kept verdicts of another version are dropped. */
export const ADMISSION_VERSION = 3;
