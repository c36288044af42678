/** An unsigned record around a body. Screening reads strings only, so its ids need not be true. */
export const recordSaying = (body) => ({
  schema: "majordomus-continuity/v1",
  repository: "1a".repeat(16),
  device: { node: "2b".repeat(16), label: "laptop" },
  episode: "none",
  published_at: "2026-03-01T09:00:00Z",
  producer: "0.1.0",
  source: { branch: "main", head: "3c".repeat(20), working_tree: "clean", changed_total: 0 },
  handover: { id: "4d".repeat(16), body },
});
