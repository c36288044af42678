// How the session commands are told which episode is meant.
import type { Environment } from "../../host/environment.ts";
import type { Variables } from "../../host/git/variables.ts";
import { option } from "../operation.ts";

export const NAMING = { provider_session: option("ID", "The agent session whose episode is meant") };

/** The flag stands in for the variable. */
export const variablesNaming = ({ variables }: Environment, session: string | undefined): Variables =>
  session ? { ...variables, MAJORDOMUS_PROVIDER_SESSION: session } : variables;
