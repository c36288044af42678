function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 1; row <= from.length; row++) {
    const current = [row];
    for (let column = 1; column <= to.length; column++) {
      const swap = above[column - 1] + (from[row - 1] === to[column - 1] ? 0 : 1);
      current.push(Math.min(swap, above[column] + 1, current[column - 1] + 1));
    }
    above = current;
  }
  return above[to.length];
}

/** The known name that `typed` is most likely a slip for, if any is near. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const word = typed.slice(0, 64).toLowerCase();
  const [best] = known.map((name) => ({ name, distance: editDistance(word, name.toLowerCase()) }))
    .sort((a, b) => a.distance - b.distance);
  return best && best.distance <= (word.length < 4 ? 1 : Math.max(2, word.length / 4)) ? best.name : undefined;
}

/** A sentence to follow "unknown": the likely name, else all of them. */
export function suggestion(typed: string, known: readonly string[]): string {
  const near = nearest(typed, known);
  return near ? `Did you mean ${near}?` : `The known ones are ${known.join(", ")}.`;
}
