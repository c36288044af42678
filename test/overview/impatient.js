// Preloaded into `sync --all`, so that the two minutes which one sync may take pass in three seconds.
const { setTimeout } = globalThis;
globalThis.setTimeout = (callback, ms, ...args) => setTimeout(callback, ms === 120_000 ? 3_000 : ms, ...args);
