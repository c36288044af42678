import { availableParallelism } from "node:os";
import { type MessagePort, parentPort, Worker, workerData } from "node:worker_threads";
import type { Port, Threading } from "./threading.ts";

const portOf = <Sent, Received>(end: Worker | MessagePort): Port<Sent, Received> => ({
  send: (message, transfer) => end.postMessage(message, transfer),
  listen: (receive) => end.on("message", receive),
});

export const threading: Threading = {
  cores: availableParallelism,
  start(module, name, failed) {
    const worker = new Worker(new URL(module), { workerData: name }).on("error", failed);
    return { ...portOf(worker), stop: () => worker.terminate() };
  },
  parent: (name) => parentPort && workerData === name ? portOf(parentPort) : undefined,
};
