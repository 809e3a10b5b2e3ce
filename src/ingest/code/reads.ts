// A file's reads are stored as one number for each unit and name. A rare collision only resolves a file needlessly.
import { hashText } from '../../graph/hash.ts';
import type { Keys } from '../../resolve/workspace.ts';

export function packKeys(keys: Keys): Int32Array {
  let size = 0;
  for (const names of keys.values()) size += names.size;
  const packed = new Int32Array(size);
  let at = 0;
  keys.forEach((names, unit) => {
    const salt = Math.imul(hashText(unit), 0x9e3779b1);
    for (const name of names) packed[at++] = salt ^ name;
  });
  return packed.sort();
}

function includes(sorted: Int32Array, key: number): boolean {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) < key) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === key;
}

/** Whether two sorted lists have a key in common. */
export function meet(first: Int32Array, second: Int32Array): boolean {
  if (first.length > second.length) return meet(second, first);
  for (let at = 0; at < first.length; at++) if (includes(second, first[at] as number)) return true;
  return false;
}
