import { expect, test } from 'vitest';
import { reference } from '../../scripts/reference.ts';

test('docs/reference.md is current; `npm run docs` rewrites it', async () => {
  await expect(await reference()).toMatchFileSnapshot('../../docs/reference.md');
});
