// Whatever a source file holds, it is read and resolved, or refused with a reason.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { languageOf, languages } from '../../src/languages/registry.ts';
import { findRouting } from '../../src/languages/routing/find.ts';
import { UserError } from '../../src/platform/errors.ts';
import { Resolver } from '../../src/resolve/resolver.ts';
import { graphOf, workspaceOf } from '../support/graph.ts';
import { MANIFESTS, SOURCES } from './samples.ts';
import { damaged, runs, stretched, stretches } from './support.ts';

/** Gives a check of other texts at `path`. The language's outlines are read only once. */
async function readerOf(path) {
  const language = languageOf(path);
  const extractor = await language.loadExtractor();
  const { workspace } = await workspaceOf({ [path]: '' });
  return async (text) => {
    const extraction = extractor.extract(path, text);
    await findRouting(path, text, language, extraction);
    const { nodes, facts } = extraction;
    const publishers = (namespace, key) => [
      ...workspace.publishers(namespace, key).filter((each) => each !== path),
      ...(Object.hasOwn(facts.published[namespace] ?? {}, key) ? [path] : []),
    ];
    new Resolver({
      ...workspace,
      publishers,
      facts: (each) => (each === path ? facts : workspace.facts(each)),
    }).resolveFile(path);
    const lines = text.split('\n').length;
    expect(
      nodes.filter(({ line, endLine }) => !(line >= 1 && line <= endLine && endLine <= lines)),
      text,
    ).toEqual([]);
    expect(new Set(nodes.map(({ id }) => id)).size, text).toBe(nodes.length);
  };
}

async function readPrefixes(path, text, step) {
  const read = await readerOf(path);
  for (let end = text.length; end > 0; end -= step) {
    await read(text.slice(0, end)).catch((cause) => {
      throw new Error(`${path}, cut after ${end} characters`, { cause });
    });
  }
}

test('every language has a sample', () => {
  expect(new Set(Object.keys(SOURCES).map(languageOf))).toEqual(new Set(languages));
});

test.each(Object.entries(SOURCES))('%s, cut short or damaged', async (path, text) => {
  await readPrefixes(path, text, process.env.FUZZ_ROUNDS ? 1 : 7);
  await fc.assert(fc.asyncProperty(damaged(text), await readerOf(path)), runs(30));
});

test.each(Object.entries(SOURCES))('%s, with a part repeated thousands of times', async (path, text) => {
  const read = await readerOf(path);
  const readOrRefuse = (stretch) =>
    read(stretched(text, stretch, Number(process.env.FUZZ_SIZE ?? 8000))).catch((error) => {
      if (!(error instanceof UserError)) throw error;
    });
  await fc.assert(fc.asyncProperty(stretches(text), readOrRefuse), runs(2));
});

test.each(Object.keys(SOURCES))('%s, nested without end, is refused', async (path) => {
  const { extract } = await languageOf(path).loadExtractor();
  const opening = /vue|svelte/.test(path) ? '<script>' : '';
  expect(() => extract(path, `${opening}x = ${'f([\n'.repeat(200_000)}</script>`)).toThrow('nested');
});

test.each(['@Te', '@Test(a'])('Kotlin that ends in the annotation %s', async (end) => {
  const read = await readerOf('a.kt');
  for (const before of ['class A {\n  val a = 1\n  ', 'class A\n']) await read(before + end);
});

test.each(MANIFESTS)('a damaged %s', async (name, manifest, path, source) => {
  const read = async (text) => void (await graphOf({ [name]: text, [path]: source }));
  await fc.assert(fc.asyncProperty(damaged(manifest), read), runs(15));
});

// Real files, which are not ours to keep here: FUZZ_FOLDER=path/to/files npx vitest run test/fuzz/sources.test.ts
const folder = process.env.FUZZ_FOLDER;
for (const path of folder ? readdirSync(folder, { recursive: true }).filter(languageOf) : []) {
  test(`every prefix of ${path}`, { timeout: 0 }, () =>
    readPrefixes(path, readFileSync(join(folder, path), 'utf8'), 1),
  );
}
