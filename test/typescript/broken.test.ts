import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { languageOf } from '../../src/languages/registry.ts';
import { UserError } from '../../src/platform/errors.ts';

const extract = async (path, text) => (await languageOf(path).loadExtractor()).extract(path, text);
const around = (line) =>
  `export function before() {\n  start();\n}\nexport function edited() {\n  ${line}\n}\nexport function after() {\n  stop();\n}\n`;

describe('a half-typed file', () => {
  it.each([
    'user.',
    'const a =',
    'save(a,',
    'if (ready) {',
    'say("hel',
    'say(`hel',
    'run(() => {',
    '<div>',
    'const é = 🙂',
  ])('keeps its functions and their lines around %s', async (line) => {
    const { nodes } = await extract('a.tsx', around(line));
    expect(nodes.map((node) => `${node.qualname} ${node.line}`)).toEqual(['before 1', 'edited 4', 'after 7']);
  });

  it('reads Flow annotations', async () => {
    expect((await extract('a.js', 'export function a(b: string): void {}')).nodes).toHaveLength(1);
  });

  const samples = {
    'a.ts': around('class A { m(a: B<C>) { return [`${a}`, { b }]; } }'),
    'a.vue':
      '<template>\n<A v-for="(a, i) in b" #x="{ c }" @d="e(a)">{{ f }}</A>\n</template>\n<script setup>\nconst f = g();\n</script>',
    'a.svelte':
      '<script>\nlet f = g();\n</script>\n{#each b as { a }, i (a)}<A c="x {$d}" {...e} let:h />{:else}{#await p then v}{v}{/await}{/each}',
  };
  it.each(Object.entries(samples))('never fails on %s with any part cut out', async (path, text) => {
    const cuts = fc.tuple(fc.nat(text.length), fc.nat(40));
    const property = fc.asyncProperty(cuts, async ([at, length]) => {
      const cut = text.slice(0, at) + text.slice(at + length);
      for (const node of (await extract(path, cut)).nodes)
        expect(node.endLine).toBeLessThanOrEqual(cut.split('\n').length);
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });
});

describe('nesting', () => {
  const nested = {
    brackets: (n) => `x = ${'(['.repeat(n / 2)}1${'])'.repeat(n / 2)}`,
    'brackets among strings': (n) => `x = ${'(")" + '.repeat(n)}1${')'.repeat(n)}`,
    callbacks: (n) => 'f(function () {\n'.repeat(n / 2) + '})\n'.repeat(n / 2),
    arrows: (n) => `x = ${'a =>\n'.repeat(n)}1`,
    'else if': (n) => `if (a) b;${'\nelse if (a) b;'.repeat(n)}`,
    elements: (n) => '<a>\n'.repeat(n) + '</a>\n'.repeat(n),
    templates: (n) => `${'`${'.repeat(n)}1${'}`'.repeat(n)}`,
    'type arguments': (n) => `let a: ${'A<b, '.repeat(n)}b${'>'.repeat(n)}`,
    negations: (n) => `x = ${'!'.repeat(n)}1`,
    'a chain': (n) => `a${'.b()'.repeat(n)}`,
    alternatives: (n) => `a${' || b'.repeat(n)}`,
  };
  it.each(Object.entries(nested))('of %s is read when deep, and refused when extreme', async (_, make) => {
    await expect(extract('a.tsx', make(300))).resolves.toBeDefined();
    await expect(extract('a.tsx', make(30_000))).rejects.toThrow(UserError);
  });

  it('is not mistaken for length', async () => {
    const text = `${'a = b.c(d < e)\n'.repeat(4000)}x = <g>${'<path d="m" e={f} />'.repeat(4000)}</g>; y = [${'a < b, A<B>(), '.repeat(4000)}]`;
    await expect(extract('a.tsx', text)).resolves.toBeDefined();
  });
});
