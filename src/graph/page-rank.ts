const DAMPING = 0.85;
const MOST_ROUNDS = 60;
const TOLERANCE = 1e-6;

/**
 * PageRank over the edges from `sources[i]` to `targets[i]`, between nodes known by small whole numbers. The result is
 * indexed by those numbers, is zero for a node with no edge, and sums to one.
 */
export function pageRank(sources: ArrayLike<number>, targets: ArrayLike<number>): Float64Array {
  const from = Int32Array.from(sources);
  const to = Int32Array.from(targets);
  const size = 1 + Math.max(highest(from), highest(to));
  const degrees = new Int32Array(size);
  const base = new Float64Array(size);
  for (let edge = 0; edge < from.length; edge++) {
    (degrees[from[edge] as number] as number)++;
    base[from[edge] as number] = base[to[edge] as number] = 1;
  }
  // What reaches a node with no way out would be spread evenly, which only scales the result, so it is dropped.
  let ranks: Float64Array = base;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const next = spread(ranks, base.slice(), from, to, degrees);
    const gain = sum(next) / sum(ranks) - 1;
    ranks = next;
    if (!(gain > TOLERANCE)) break;
  }
  const total = sum(ranks);
  // Rounding hides the order in which the edges were added up.
  return ranks.map((rank) => Math.fround(rank / total));
}

function spread(
  ranks: Float64Array,
  next: Float64Array,
  from: Int32Array,
  to: Int32Array,
  degrees: Int32Array,
): Float64Array {
  for (let edge = 0; edge < from.length; edge++) {
    const source = from[edge] as number;
    (next[to[edge] as number] as number) += (DAMPING * (ranks[source] as number)) / (degrees[source] as number);
  }
  return next;
}

function highest(numbers: Int32Array): number {
  return numbers.reduce((most, number) => Math.max(most, number), -1);
}

function sum(numbers: Float64Array): number {
  let total = 0;
  for (let at = 0; at < numbers.length; at++) total += numbers[at] as number;
  return total;
}
