import type { Port, Threading } from "./threading.ts";

const portOf = <Sent, Received>(end: Pick<Worker, "postMessage" | "onmessage">): Port<Sent, Received> => ({
  send: (message, transfer = []) => end.postMessage(message, transfer),
  listen: (receive) => end.onmessage = ({ data }) => receive(data),
});

export const threading: Threading = {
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
