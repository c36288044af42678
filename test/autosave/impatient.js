// Preloaded into a watcher, so that the three minutes which a round may take pass in five seconds.
const { setTimeout } = globalThis;
globalThis.setTimeout = (callback, ms, ...args) => setTimeout(callback, ms === 180_000 ? 5_000 : ms, ...args);
