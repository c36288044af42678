// An MCP server that lacks part of its agent's environment says so in a variable. Unlike a parameter, that also
// reaches the automatic sync that the server starts.
import { Failure } from "../core/failure.ts";
import type { Variables } from "./git/variables.ts";

const IN_A_TERMINAL = "What you wrote is saved: majordomus leave publishes it from a terminal that has the variables.";

const CAUSES = {
  environment: "This agent starts the MCP server without its environment, and no start hook has noted that here "
    + `lately, so a password from it could not be kept out of a record. ${IN_A_TERMINAL} To publish through MCP, run `
    + "majordomus capture install, approve the hooks as it says, and start a new session.",
  device_key: "This agent starts the MCP server without MAJORDOMUS_DEVICE_KEY, so it would sign as another device. "
    + `${IN_A_TERMINAL} To publish through MCP, pass that variable on in the agent's settings for the server.`,
};

export const withheld = (what: keyof typeof CAUSES): Variables => ({ MAJORDOMUS_WITHHELD: what });

/** Stops what must not be done blind: publishing, and making a device key. */
export function refuseIfWithheld({ MAJORDOMUS_WITHHELD: what }: Variables): void {
  if (what === "environment" || what === "device_key") {
    throw new Failure("declined", "environment_withheld", CAUSES[what]);
  }
}
