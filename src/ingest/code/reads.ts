// Compares the keys that a file read with the keys that changed.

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
