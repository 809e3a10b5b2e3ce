import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ask as askAnywhere } from '../../src/live/ask.ts';
import { pushToTeam } from '../../src/project/team/push.ts';
import { layOut } from '../../web/graph/layout/layout.ts';
import { falkorForSuite, lacksFalkor } from '../support/team.ts';
import { shop } from './shop.ts';

const { root } = shop();
const ask = async (question, input = {}) => (await askAnywhere({ question, input, folder: root })).data;
const idsIn = ({ bubbles }, parent) => bubbles.filter((each) => each.parent === parent).map(({ id }) => id);
const pairs = (arrows) => arrows.map(({ from, to }) => `${from} > ${to}`);
const ROUND = 'src/money/round.ts::roundCents';
const TOTAL = 'src/cart/cart.ts::Cart.total';

test('the map opens on modules and features alone', async () => {
  const map = await ask('map');
  expect(map.bubbles.map(({ id }) => id).sort()).toEqual([
    'feature:Checkout',
    'feature:Money',
    'module:api',
    'module:cart',
    'module:money',
  ]);
  expect(pairs(map.arrows)).toEqual(expect.arrayContaining(['module:api > module:cart', 'module:cart > module:money']));
});

test('a selection is revealed, and its arrows end at whatever holds the other end', async () => {
  const map = await ask('map', { node: TOTAL });
  expect(map.open).toEqual(['module:cart', 'src/cart/cart.ts', 'src/cart/cart.ts::Cart']);
  expect(idsIn(map, 'src/cart/cart.ts::Cart')).toEqual(['src/cart/cart.ts::Cart.clear', TOTAL]);
  expect(pairs(map.arrows.filter(({ from, to }) => from === TOTAL || to === TOTAL)).sort()).toEqual([
    `module:api > ${TOTAL}`,
    `src/cart/cart.test.ts > ${TOTAL}`,
    `${TOTAL} > module:money`,
  ]);
});

test('a feature opens its modules, deep opens all, and ids that name nothing are passed over', async () => {
  expect((await ask('map', { open: ['feature:Checkout'] })).open.sort()).toEqual(['module:api', 'module:cart']);
  expect(idsIn(await ask('map', { deep: ['module:cart'] }), 'src/cart/cart.ts::Cart')).toContain(TOTAL);
  expect(await ask('map', { open: ['gone'], node: 'gone.ts::a', impact: 'gone' })).toEqual(await ask('map'));
});

test('an impact marks what it reaches by distance, and nothing else', async () => {
  const { bubbles } = await ask('map', { impact: ROUND, node: ROUND });
  expect(Object.fromEntries(bubbles.flatMap(({ id, hops }) => (hops === undefined ? [] : [[id, hops]])))).toEqual({
    [ROUND]: 0,
    'module:cart': 1,
    'src/cart/cart.ts': 1,
    'src/cart/cart.test.ts': 2,
    'module:api': 2,
    'src/api/checkout.ts': 2,
  });
});

test.each([
  ['undce', ROUND],
  ['cart.to', TOTAL],
  ['money/ro', 'src/money/round.ts'],
  ['round cents', ROUND],
  ['Checko', 'feature:Checkout'],
  ['noy', 'person:bob@example.com'],
  ['0%', 'src/money/100%25.ts'],
])('%s suggests %s first', async (query, id) => {
  expect((await ask('suggest', { query })).hits[0].id).toBe(id);
});

describe.skipIf(lacksFalkor)("a team's graph", () => {
  falkorForSuite();

  test('gives the page the same answers', async () => {
    await pushToTeam(root, { graph: 'shop' });
    const asked = { map: { impact: ROUND, node: TOTAL }, suggest: { query: 'undce' }, people: {} };
    for (const [question, input] of Object.entries(asked)) {
      expect(await ask(question, { ...input, graph: 'shop' })).toEqual(await ask(question, input));
    }
  });
});

test('bubbles stay inside their parents and apart from each other, and opening one moves no other', () => {
  const module = fc.record({
    size: fc.nat(50_000),
    layer: fc.option(fc.nat(5), { nil: undefined }),
    uses: fc.nat(),
    files: fc.array(fc.nat(3000), { maxLength: 12 }),
  });
  const property = fc.property(
    fc.array(module, { minLength: 1, maxLength: 20 }),
    fc.constantFrom(0.6, 2),
    (modules, aspect) => {
      const closed = modules.flatMap(({ size, layer }, at) => [
        { id: `m${at}`, kind: 'Module', name: `m${at}`, size, layer },
        { id: `f${at}`, kind: 'Feature', name: 'A feature', size },
      ]);
      const arrows = modules.flatMap(({ uses }, at) => [
        { from: `m${at}`, to: `f${at}` },
        ...(at > 0 ? [{ from: `m${at}`, to: `m${uses % at}` }] : []),
      ]);
      const files = modules.flatMap(({ files }, at) =>
        files.map((size, n) => ({ id: `m${at}/${n}`, kind: 'File', name: 'a.ts', size, parent: `m${at}` })),
      );
      const earlier = layOut({ bubbles: closed, arrows, shape: 'map', aspect });
      const bubbles = [...closed, ...files];
      const layout = layOut({ bubbles, arrows, shape: 'map', aspect, earlier });
      expect(closed.map(({ id }) => layout.get(id))).toEqual(closed.map(({ id }) => earlier.get(id)));

      const isRight = (one, other) => {
        const [a, b] = [layout.get(one.id), layout.get(other.id)];
        const distance = Math.hypot(a.x - b.x, a.y - b.y);
        if (one.parent === other.id) return distance + a.r <= b.r;
        return one === other || one.parent !== other.parent || distance >= a.r + b.r;
      };
      expect(bubbles.filter((one) => !bubbles.every((other) => isRight(one, other)))).toEqual([]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 20 });
});
