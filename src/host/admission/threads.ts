// Threads on either runtime. Node has `worker_threads`, and a compiled Deno program has only web workers.
import type { MessagePort, Worker as NodeWorker } from "node:worker_threads";

export interface Port<Sent, Received> {
  send(message: Sent, transfer?: ArrayBuffer[]): void;
  listen(receive: (message: Received) => void): void;
}

export interface Thread<Sent, Received> extends Port<Sent, Received> {
  stop(): void;
}

export interface Threading {
  cores(): number;
  start<Sent, Received>(module: string, name: string, failed: (error: unknown) => void): Thread<Sent, Received>;
  /** The port to the thread that started this one under `name`, if one did. */
  parent<Sent, Received>(name: string): Port<Sent, Received> | undefined;
}

function denoThreading(): Threading {
  const portOf = <Sent, Received>(end: Pick<Worker, "postMessage" | "onmessage">): Port<Sent, Received> => ({
    send: (message, transfer = []) => end.postMessage(message, transfer),
    listen: (receive) => end.onmessage = ({ data }) => receive(data),
  });
  return {
    cores: () => navigator.hardwareConcurrency,
    start(module, name, failed) {
      const worker = new Worker(module, { type: "module", name });
      worker.onerror = (event) => {
        event.preventDefault();
        failed(new Error(event.message));
      };
      return { ...portOf(worker), stop: () => worker.terminate() };
    },
    parent: (name) => self.name === name ? portOf(self as unknown as Worker) : undefined,
  };
}

async function nodeThreading(): Promise<Threading> {
  const { availableParallelism } = await import("node:os");
  const { parentPort, Worker, workerData } = await import("node:worker_threads");
  const portOf = <Sent, Received>(end: NodeWorker | MessagePort): Port<Sent, Received> => ({
    send: (message, transfer) => end.postMessage(message, transfer),
    listen: (receive) => end.on("message", receive),
  });
  return {
    cores: availableParallelism,
    start(module, name, failed) {
      const worker = new Worker(new URL(module), { workerData: name }).on("error", failed);
      return { ...portOf(worker), stop: () => worker.terminate() };
    },
    parent: (name) => parentPort && workerData === name ? portOf(parentPort) : undefined,
  };
}

export const loadThreading = (): Promise<Threading> =>
  "Deno" in globalThis ? Promise.resolve(denoThreading()) : nodeThreading();
