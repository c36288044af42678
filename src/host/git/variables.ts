export type Variables = Record<string, string | undefined>;

/** The `GIT_*` variables that say how to reach a remote or where git and its settings are. */
const KEPT =
  /^GIT_(SSH|SSL_|HTTP_|PROXY_|CONFIG_|ASKPASS$|TERMINAL_PROMPT$|EXEC_PATH$|ALLOW_PROTOCOL$|PROTOCOL_FROM_USER$)/;

/** The environment for git: the user's, without what would point git elsewhere or change its output. */
export function gitVariables(inherited: Variables): Record<string, string> {
  const variables: Record<string, string> = {};
  for (const [name, value] of Object.entries(inherited)) {
    if (value !== undefined && (!name.startsWith("GIT_") || KEPT.test(name))) variables[name] = value;
  }
  return {
    ...variables,
    LANGUAGE: "C",
    GIT_NO_LAZY_FETCH: "1",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_OPTIONAL_LOCKS: "0",
  };
}
