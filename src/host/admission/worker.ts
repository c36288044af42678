// What a worker runs. Import this module only dynamically: it is then a file of its own in the bundle and part of a
// compiled program, and its address is right wherever it runs from.
import { type Batch, BatchAdmitter, type BatchOptions, type Verdict } from "../../core/record/batch.ts";
import { loadThreading } from "./threads.ts";

export const WORKER = { module: import.meta.url, name: "majordomus-admission" };

/** The options come first, then batches. */
export type Request = { options: BatchOptions } | { first: number; batch: Batch };
export type Reply = "started" | "ready" | { first: number; verdicts: Verdict[] };

const parent = (await loadThreading()).parent<Reply, Request>(WORKER.name);
let admitter: BatchAdmitter;

parent?.listen(async (request) => {
  if ("options" in request) {
    admitter = await BatchAdmitter.open(request.options);
    parent.send("ready");
  } else parent.send({ first: request.first, verdicts: await admitter.admit(request.batch) });
});
parent?.send("started");
