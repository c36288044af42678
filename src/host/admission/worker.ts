// What a worker runs. Import this module only dynamically: it is then a file of its own in the bundle and part of a
// compiled program, and its address is right wherever it runs from.
import { type Batch, BatchAdmitter, type BatchOptions, type Verdict } from "../../core/record/batch.ts";
import { loadThreading } from "./threads.ts";

export const WORKER = { module: import.meta.url, name: "majordomus-admission" };

/** The options come first, then batches. */
export type Request = { options: BatchOptions } | { first: number; batch: Batch };
export type Reply = "started" | "ready" | Judged;

export interface Judged {
  /** The place of the batch's first file. */
  first: number;
  verdicts: Verdict[];
  /** The batch's buffer, to be filled again. */
  spent: ArrayBuffer;
}

const parent = (await loadThreading()).parent<Reply, Request>(WORKER.name);
let admitter: BatchAdmitter;

parent?.listen(async (request) => {
  if ("options" in request) {
    admitter = await BatchAdmitter.open(request.options);
    parent.send("ready");
  } else {
    const { first, batch } = request;
    parent.send({ first, verdicts: await admitter.admit(batch), spent: batch.bytes.buffer }, [batch.bytes.buffer]);
  }
});
parent?.send("started");
