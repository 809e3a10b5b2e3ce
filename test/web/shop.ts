import { tinyProject } from '../support/project.ts';

/** Text that would run, or load an image, if a page took it for markup. */
export const MARKUP = '<img src=/seen.png onerror=alert(1)>';

/** Three modules in three layers, two features, a test, and two authors. */
export function shop() {
  const project = tinyProject({
    'codelore.json': JSON.stringify({
      modules: { money: ['src/money'], cart: ['src/cart'], api: ['src/api'] },
      features: { Checkout: ['src/cart/cart.ts', 'src/api/checkout.ts'] },
    }),
    'src/money/round.ts': `/** ${MARKUP} */\nexport function roundCents(n: number) {\n  return Math.round(n);\n}\n`,
    'src/money/100%25.ts': 'export function whole() {}\n',
    'src/cart/cart.ts': `import { roundCents } from '../money/round';
export class Cart {
  total() {
    return roundCents(1);
  }
  clear() {}
}
`,
    'src/cart/cart.test.ts': `import { test } from 'vitest';
import { Cart } from './cart';
test('adds up', () => new Cart().total());
`,
    'src/api/checkout.ts': `import { Cart } from '../cart/cart';
export function checkout(cart: Cart) {
  return cart.total();
}
`,
    'src/api/health.ts': 'export function health() {}\n',
  });
  project.commit('Open the shop');
  project.write({ 'src/api/health.ts': 'export function health() {\n  return true;\n}\n' });
  project.commit(`Say yes ${MARKUP}`, { author: 'Bob Noyce <bob@example.com>', date: '2026-01-02T12:00:00Z' });
  return project;
}
