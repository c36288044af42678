// What a worker runs. It is a script of its own in the bundle, so its URL is the one to start a worker from. The
// pool imports it to learn that URL, which also makes it part of a compiled program.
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
