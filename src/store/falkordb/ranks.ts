// One new call shifts every rank a little, so a repository's ranks are one blob, and not a property to rewrite on each node.
import { hash } from 'node:crypto';
import { blobId } from './layout.ts';

export const RANKS = blobId('ranks');

/** As many bits as a number holds exactly. */
const numberOf = (id: string): number => Number.parseInt(hash('sha1', id).slice(0, 13), 16);

/** The numbers of the ranked ids in ascending order, and then their ranks. */
export function packRanks(ranked: readonly [id: string, rank: number][]): Uint8Array {
  const ranks = new Map(ranked.map(([id, rank]) => [numberOf(id), rank]));
  const packed = new Float64Array(2 * ranks.size);
  packed.set(Float64Array.from(ranks.keys()).sort());
  for (let at = 0; at < ranks.size; at++) packed[ranks.size + at] = ranks.get(packed[at] as number) as number;
  return new Uint8Array(packed.buffer);
}

export class Ranks {
  private readonly packed: Float64Array;

  constructor(bytes: Uint8Array = new Uint8Array()) {
    this.packed = new Float64Array(new Uint8Array(bytes).buffer);
  }

  of(id: string): number | undefined {
    const [wanted, size] = [numberOf(id), this.packed.length / 2];
    let [low, high] = [0, size];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.packed[middle] as number) < wanted) low = middle + 1;
      else high = middle;
    }
    return low < size && this.packed[low] === wanted ? this.packed[size + low] : undefined;
  }
}
