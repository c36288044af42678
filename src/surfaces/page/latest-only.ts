/**
 * Runs one `work` at a time and, of the calls made meanwhile, only the last: a held key does not queue a hundred.
 * Each call resolves when the last has run.
 */
export function latestOnly(work: () => Promise<void>): () => Promise<void> {
  let isAsked = false;
  let running: Promise<void> | undefined;
  async function run(): Promise<void> {
    while (isAsked) {
      isAsked = false;
      await work();
    }
  }
  return () => {
    isAsked = true;
    return running ??= run().finally(() => running = undefined);
  };
}
