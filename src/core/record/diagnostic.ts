export interface Diagnostic {
  severity: "warning" | "error";
  /** Carries the prefix `continuity.`. */
  code: string;
  path?: string;
  message: string;
}

export function diagnostic(severity: Diagnostic["severity"], code: string, message: string, path?: string): Diagnostic {
  return { severity, code: `continuity.${code}`, ...path === undefined ? {} : { path }, message };
}

export const isStray = (found: Diagnostic): boolean => found.code === "continuity.stray_file";
export const isTooNew = (found: Diagnostic): boolean => found.code === "continuity.schema_too_new";
export const isForeign = (found: Diagnostic): boolean => found.code === "continuity.foreign_repository";
