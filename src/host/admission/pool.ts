// The worker threads that help to admit a large store.
import type { Batch, BatchOptions } from "../../core/record/batch.ts";
import { loadThreading, type Thread } from "./threads.ts";
import type { Judged, Reply, Request } from "./worker.ts";

/** Enough to keep a worker busy while the main thread admits a batch of its own. */
const MOST_WAITING = 4;

/** One git process can keep about this many threads busy. More would only cost their start. */
const MOST_BY_DEFAULT = 4;

type Numbered = Extract<Request, { batch: Batch }>;

interface Member {
  thread: Thread<Request, Reply>;
  ready: boolean;
  waiting: number;
}

/**
 * Workers that take batches once they are up. What they leave in the backlog is for the caller, so one that cannot
 * start costs only time.
 */
export class Pool {
  readonly #members: Member[] = [];
  /** The batches that no thread has taken yet. */
  readonly backlog: Numbered[] = [];
  /** How many files workers have taken. */
  taken = 0;
  #failure?: { error: unknown };
  #changed = (): void => {};

  /** Starts a worker for each thread but the caller's: `jobs` threads, or one for each core, and `most` at most. */
  async start(
    { jobs, most }: { jobs?: number; most: number },
    options: BatchOptions,
    receive: (judged: Judged) => void,
  ): Promise<void> {
    const [threading, { WORKER }] = await Promise.all([loadThreading(), import("./worker.ts")]);
    const threads = Math.min(most, jobs ?? Math.min(threading.cores(), MOST_BY_DEFAULT));
    while (this.threads < threads) {
      const thread = threading.start<Request, Reply>(WORKER.module, WORKER.name, (error) => {
        if (member.ready) this.#failure = { error };
        this.#changed();
      });
      const member: Member = { thread, ready: false, waiting: 0 };
      this.#members.push(member);
      thread.listen((reply) => {
        if (reply === "started") thread.send({ options });
        else if (reply === "ready") member.ready = true;
        else {
          member.waiting--;
          receive(reply);
          this.#changed();
        }
        this.#handOut();
      });
    }
  }

  /** The workers and the caller. */
  get threads(): number {
    return this.#members.length + 1;
  }

  add(numbered: Numbered): void {
    this.backlog.push(numbered);
    this.#handOut();
  }

  #handOut(): void {
    for (const member of this.#members) {
      for (; member.ready && member.waiting < MOST_WAITING && this.backlog.length > 0; member.waiting++) {
        const numbered = this.backlog.shift()!;
        this.taken += numbered.batch.paths.length;
        member.thread.send(numbered, [numbered.batch.bytes.buffer]);
      }
    }
  }

  /** Waits for every batch that was handed out. */
  async drain(): Promise<void> {
    while (!this.#failure && this.#members.some(({ waiting }) => waiting > 0)) {
      await new Promise<void>((resolve) => this.#changed = resolve);
    }
    if (this.#failure) throw this.#failure.error;
  }

  stop(): void {
    for (const { thread } of this.#members) thread.stop();
  }
}
