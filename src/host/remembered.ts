/** Keeps answers for as long as their owner lives, which for a repository is one command. A failure is not kept. */
export class Remembered<T> {
  readonly #byOwner = new WeakMap<object, Map<string, Promise<T>>>();

  forget(owner: object): void {
    this.#byOwner.delete(owner);
  }

  get(owner: object, question: string, ask: () => Promise<T>): Promise<T> {
    const answers = this.#byOwner.get(owner) ?? new Map<string, Promise<T>>();
    this.#byOwner.set(owner, answers);
    if (!answers.has(question)) {
      answers.set(question, ask());
      answers.get(question)!.catch(() => answers.delete(question));
    }
    return answers.get(question)!;
  }
}
