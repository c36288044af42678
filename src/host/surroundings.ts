import type { Surroundings } from "../core/screening/surroundings.ts";
import type { Environment } from "./environment.ts";
import { homeDirectory } from "./home.ts";

/** This machine's variables and folders, which screening keeps out of what is published. */
export async function surroundingsOf(env: Environment): Promise<Surroundings> {
  return { variables: env.variables, paths: [homeDirectory(env.variables), (await env.checkout()).top] };
}
