/** The person at the command line. Other surfaces have nobody to ask, and use `UNATTENDED`. */
export interface Terminal {
  /** Standard input and standard error are both a terminal, so a person can answer. */
  interactive: boolean;
  /** All of standard input. More than `mostBytes` is refused. */
  input(mostBytes: number): Promise<string>;
  /** A line on standard error, beside the result. */
  notice(text: string): void;
  /** Shows how far long work has come, on a terminal only. */
  progress(what: string, done: number, total: number): void;
  /** One line typed in answer. */
  ask(question: string): Promise<string>;
}

export const UNATTENDED: Terminal = {
  interactive: false,
  input: () => Promise.resolve(""),
  notice: () => {},
  progress: () => {},
  ask: () => Promise.resolve(""),
};
