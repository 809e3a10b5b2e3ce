import fc from 'fast-check';

/** `FUZZ_ROUNDS=50 FUZZ_SEED=2 npx vitest run test/fuzz` goes fifty times as far, with other inputs. */
export const runs = (count) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: count * Number(process.env.FUZZ_ROUNDS ?? 1),
  endOnFailure: true,
});

const ODD = [
  ...'()[]{}<>"\'`\\/*#@$%&|:;,.?!=-_ \t\n\r\0é🙂\ufeff\u2028',
  '\ud83d',
  '__proto__',
  'constructor',
  '9'.repeat(30),
];

/** `text` after a few cuts, copies and odd characters. */
export function damaged(text) {
  const place = fc.nat(text.length);
  const insertion = fc.oneof(
    fc.constantFrom('', ...ODD),
    fc.tuple(place, fc.nat(60)).map(([at, length]) => text.slice(at, at + length)),
  );
  const edits = fc.array(fc.tuple(place, fc.nat(12), insertion), { minLength: 1, maxLength: 5 });
  return fc
    .noBias(edits)
    .map((each) => each.reduce((now, [at, cut, added]) => now.slice(0, at) + added + now.slice(at + cut), text));
}

/** Where and how to repeat a few characters of `text`. That gives deep nesting, long chains, and work for any slow pattern. */
export function stretches(text) {
  return fc.noBias(
    fc.record({ at: fc.nat(text.length - 1), length: fc.integer({ min: 1, max: 12 }), isLast: fc.boolean() }),
  );
}

export function stretched(text, { at, length, isLast }, size) {
  const part = text.slice(at, at + length);
  return text.slice(0, at) + part.repeat(size / part.length) + (isLast ? '' : text.slice(at));
}
