/** Insertions, deletions, changes and swaps of neighbours that turn `a` into `b`. */
export function editDistance(a: string, b: string): number {
  let twoAbove: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  const at = (row: number[], column: number): number => row[column] ?? Number.POSITIVE_INFINITY;
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const change = at(above, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? at(twoAbove, j - 2) + 1 : change;
      row[j] = Math.min(change, swap, at(above, j) + 1, at(row, j - 1) + 1);
    }
    [twoAbove, above] = [above, row];
  }
  return at(above, b.length);
}

/** The choices that `typed` could be a slip for, likeliest first. */
export function closest(typed: string, choices: Iterable<string>): string[] {
  const plain = (text: string): string => text.toLowerCase().replace(/[-_]/g, '');
  const wanted = plain(typed);
  const allowed = Math.max(1, Math.floor(wanted.length / 3));
  const slips = (choice: string): number => {
    if (choice !== wanted && wanted.length > 2 && choice.includes(wanted)) return allowed;
    return Math.abs(choice.length - wanted.length) > allowed ? allowed + 1 : editDistance(wanted, choice);
  };
  return [...new Set(choices)]
    .map((choice) => ({ choice, distance: slips(plain(choice)) }))
    .filter(({ distance }) => distance <= allowed)
    .sort((a, b) => a.distance - b.distance || a.choice.length - b.choice.length)
    .map(({ choice }) => choice);
}

/** A sentence to append to an error, with its leading space, or nothing. */
export function didYouMean(typed: string, choices: Iterable<string>): string {
  const [best] = closest(typed, choices);
  return best === undefined ? '' : ` Did you mean ${best}?`;
}
