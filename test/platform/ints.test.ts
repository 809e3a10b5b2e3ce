import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IntList, IntMap } from '../../src/platform/ints.ts';

test('an IntMap holds what a Map would', () => {
  const key = fc.oneof(fc.integer(), fc.integer({ min: -20, max: 20 }));
  const writes = fc.array(fc.tuple(key, fc.integer({ min: 1 })), { maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(writes, key, (pairs, other) => {
      const [map, model] = [new IntMap(), new Map(pairs)];
      for (const pair of pairs) map.set(...pair);
      const keys = [...model.keys()].sort((a, b) => a - b);
      expect([...map.sortedKeys()]).toEqual(keys);
      expect([...keys, other].map((each) => map.get(each))).toEqual(
        [...keys, other].map((each) => model.get(each) ?? 0),
      );
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('an IntList keeps its items as it grows', () => {
  const list = new IntList(0);
  for (const item of [3, -1, 4]) list.push(item);
  expect(list.extend(10)).toBe(3);
  expect([...list.toArray()]).toEqual([3, -1, 4, ...new Array(10).fill(0)]);
});
