import { asFailure } from "../../core/failure.ts";
import { Receipt } from "../sessions/receipt.ts";
import { asCaller, type Call } from "./call.ts";

/** A failure goes to the ledger, where `doctor` finds it, and the hook goes on. */
export async function recordingFailure(call: Call, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    new Receipt(call.workspace, "turn", asCaller(call)).failed(asFailure(error).message);
  }
}
