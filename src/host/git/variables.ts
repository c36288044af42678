// The environments that git runs in: the user's, without what would point git elsewhere or change its output.
import process from "node:process";

export type Variables = Record<string, string | undefined>;

/** Windows takes `Path` for `PATH`, but a copy of the environment does not. So there each name is put in upper case. */
export function withPlainNames(variables: Variables, platform: string): Variables {
  if (platform !== "win32") return { ...variables };
  return Object.fromEntries(Object.entries(variables).map(([name, value]) => [name.toUpperCase(), value]));
}

/** The `GIT_*` variables that say where git and its settings are, and who commits. */
const SETTINGS = /^GIT_(CONFIG_|EXEC_PATH$|(AUTHOR|COMMITTER)_(NAME|EMAIL)$)/;

/** The variables that name other files or refs for git to use, or make it trace, which can print a credential. */
const REDIRECTIONS = new RegExp(
  "^GIT_((COMMON_)?DIR|(IMPLICIT_)?WORK_TREE|(INDEX|SHALLOW)_FILE|(ALTERNATE_)?OBJECT_DIRECTOR(Y|IES)|QUARANTINE_PATH"
    + "|CEILING_DIRECTORIES|NAMESPACE|PREFIX|CONFIG|PROTOCOL|ATTR_SOURCE|REFERENCE_BACKEND|NO_LAZY_FETCH|CURL_VERBOSE"
    + "|(TRACE|TEST_|REDIRECT_|INTERNAL_).*|.*_(PATHSPECS|DEBUG))$",
);

const PLAIN = { LANGUAGE: "C", GIT_NO_REPLACE_OBJECTS: "1", GIT_GRAFT_FILE: "", GIT_OPTIONAL_LOCKS: "0" };

const keeping = (inherited: Variables, isKept: (name: string) => boolean): Variables =>
  Object.fromEntries(Object.entries(withPlainNames(inherited, process.platform)).filter(([name]) => isKept(name)));

/** Git before 2.39.4 ignores `GIT_NO_LAZY_FETCH`; with no protocol allowed it cannot fetch either. */
export function offlineVariables(inherited: Variables): Variables {
  const kept = keeping(inherited, (name) => !name.startsWith("GIT_") || SETTINGS.test(name));
  return { ...kept, ...PLAIN, GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" };
}

/** Credential helpers and hooks read names of the user's choosing, such as `GIT_PASSWORD`, so unknown ones stay. */
export function onlineVariables(inherited: Variables): Variables {
  return { ...keeping(inherited, (name) => !REDIRECTIONS.test(name)), ...PLAIN };
}

/** The same environment, in which git runs none of the repository's hooks. */
export function withHooksOff(inherited: Variables): Variables {
  const at = Number(inherited.GIT_CONFIG_COUNT) || 0;
  const setting = { [`GIT_CONFIG_KEY_${at}`]: "core.hooksPath", [`GIT_CONFIG_VALUE_${at}`]: "/dev/null" };
  return { ...inherited, ...setting, GIT_CONFIG_COUNT: String(at + 1) };
}
