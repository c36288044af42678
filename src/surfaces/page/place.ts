// The reader's place in the list, when records arrive above it.

/** Runs `change`, then scrolls so that the rows in view are where they were. At the top, what is new comes into view. */
export function keepingPlace(change: () => void): void {
  const rows = scrollY > 0 ? [...document.querySelectorAll("#list li")] : [];
  const before = rows.map((row) => ({ row, top: row.getBoundingClientRect().top }))
    .filter(({ top }) => top > 0 && top < innerHeight);
  change();
  // One line may have gone to the top of the list, so the page follows what most rows did.
  const moves = before.filter(({ row }) => row.isConnected)
    .map(({ row, top }) => row.getBoundingClientRect().top - top).sort((a, b) => a - b);
  const move = moves[Math.floor(moves.length / 2)];
  if (move) scrollBy(0, move);
}
