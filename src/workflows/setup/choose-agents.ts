// Chooses the coding agents that a command is about: those named, or those found in use.
import { join } from "node:path";
import { Failure } from "../../core/failure.ts";
import { exists } from "../../host/files.ts";
import type { Variables } from "../../host/git/variables.ts";
import { homeDirectory } from "../../host/home.ts";
import { PROVIDER_NAMES, PROVIDERS } from "../../providers/index.ts";
import type { Provider } from "../../providers/provider.ts";

export const providersNamed = (names: string[]): Provider[] => PROVIDERS.filter(({ name }) => names.includes(name));

export function providersInUse(top: string, variables: Variables): Provider[] {
  const found = PROVIDERS.filter(({ signs }) =>
    [...signs.paths.map((path) => join(top, path)), join(homeDirectory(variables), signs.home)].some((path) =>
      exists(path)
    )
  );
  if (found.length > 0) return found;
  const remedy = `Name yours with --provider: ${PROVIDER_NAMES.join(", ")}.`;
  throw new Failure("missing", "no_provider", `No coding agent has settings in this checkout or your home. ${remedy}`);
}

export const hookFiles = ({ wiring }: Provider): string[] =>
  wiring.localFile ? [wiring.file, wiring.localFile] : [wiring.file];
