import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bestDocuments, PLAIN_BM25, scoreDocuments } from '../../src/graph/text/bm25.ts';
import { fileTerms } from '../../src/graph/text/document.ts';
import { wordTerms } from '../../src/graph/text/terms.ts';

const WORDS = ['alpha', 'beta', 'gamma', 'delta'];
const TERMS = WORDS.map((word) => wordTerms(word)[0]);

const commit = (id, signature) => ({
  id,
  kind: 'Commit',
  name: '',
  qualname: '',
  path: '',
  line: 0,
  endLine: 0,
  signature,
});
const file = (path) => ({ id: path, kind: 'File', name: path, qualname: '', path, line: 1, endLine: 1 });

/** For each word, `id count length` of every document that has it. */
async function contents(store, kind) {
  const { documents, totalLength, lengths, lists, idOf } = await store.postings(kind, TERMS);
  const rows = lists.map(({ keys, counts }) =>
    [...keys].map((key, at) => `${idOf(key)} ${counts[at]} ${lengths[key]}`),
  );
  return { documents, totalLength, rows: rows.map((list) => list.sort()) };
}

function expected(texts) {
  const rows = WORDS.map((word) =>
    [...texts]
      .filter(([, words]) => words.includes(word))
      .map(([id, words]) => `${id} ${words.filter((each) => each === word).length} ${words.length}`),
  );
  return {
    documents: texts.size,
    totalLength: [...texts.values()].flat().length,
    rows: rows.map((list) => list.sort()),
  };
}

/** What every store's text index must do. `open` gives an empty store. */
export function textContract(name, open) {
  describe(`${name} text index`, () => {
    test('holds the counts of the latest texts after any series of writes', async () => {
      const text = fc.option(fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 5 }), { freq: 3 });
      const write = fc.array(fc.tuple(fc.constantFrom('commit:a', 'commit:b', 'commit:c'), text), { maxLength: 6 });
      const property = fc.asyncProperty(fc.array(write, { maxLength: 5 }), async (writes) => {
        const store = await open();
        const texts = new Map();
        for (const steps of writes) {
          await store.write((changes) => {
            for (const [id, words] of steps) {
              if (words) changes.putNodes([commit(id, words.join(' '))]);
              else changes.removeNodes([id]);
              if (words) texts.set(id, words);
              else texts.delete(id);
            }
          });
          expect(await contents(store, 'Commit')).toEqual(expected(texts));
        }
      });
      await fc.assert(property, { seed: 5, numRuns: 30 });
    });

    test('keeps thousands of documents apart, and breaks ties by id', async () => {
      const store = await open();
      const texts = new Map(Array.from({ length: 4500 }, (_, at) => [`commit:${9999 - at}`, [WORDS[at % 4], 'alpha']]));
      await store.write((changes) => changes.putNodes([...texts].map(([id, words]) => commit(id, words.join(' ')))));
      const gone = [...texts.keys()].slice(4000);
      await store.write((changes) => changes.removeNodes(gone));
      for (const id of gone) texts.delete(id);
      expect(await contents(store, 'Commit')).toEqual(expected(texts));

      const postings = await store.postings('Commit', [TERMS[1]]);
      const best = bestDocuments(postings, scoreDocuments(postings, [1], PLAIN_BM25), 2, (id) => id !== 'commit:6002');
      expect(best.map(({ id }) => id)).toEqual(['commit:6006', 'commit:6010']);
      expect(postings.keyOf('commit:6006')).toBe(best[0].key);
    });

    test("gives a file's terms back, apart from other kinds, until its node is removed", async () => {
      const store = await open();
      const terms = fileTerms('a.py', 'alpha beta\nbeta', [{ id: 'a.py::run', name: 'run', line: 2, endLine: 2 }]);
      await store.write((changes) => {
        changes.putNodes([file('a.py'), commit('commit:a', 'alpha')]);
        changes.putTerms('a.py', terms);
      });
      expect(await store.termDocuments(['a.py', 'b.py'])).toEqual(new Map([['a.py', terms]]));
      expect((await contents(store, 'File')).rows).toEqual([['a.py 1 4'], ['a.py 2 4'], [], []]);

      await store.write((changes) => changes.removeNodes(['a.py']));
      expect((await store.termDocuments(['a.py'])).size).toBe(0);
      expect(await contents(store, 'File')).toEqual(expected(new Map()));
    });
  });
}
