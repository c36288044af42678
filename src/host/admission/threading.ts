// What each runtime provides for running work on other threads.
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
