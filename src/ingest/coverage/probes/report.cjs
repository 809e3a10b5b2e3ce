// How the Vitest and Jest probes hand over what V8 measured.
const { createHash, randomUUID } = require('node:crypto');
const { appendFileSync, existsSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

const out = process.env.CODELORE_PROBE_OUT;
const reportFile = join(out, `${randomUUID()}.jsonl`);

/** Most test files load the same modules, so each text is kept once. Returns the file that holds it. */
exports.keepCode = (code) => {
  const file = join(out, `${createHash('sha1').update(code).digest('hex')}.code`);
  if (!existsSync(file)) writeFileSync(file, code);
  return file;
};

/** Three numbers a range, outer ranges first: its start, its end, and whether it ran. */
exports.flatRanges = (functions, offset = 0) =>
  functions.flatMap(({ ranges }) =>
    ranges.flatMap((range) => [range.startOffset - offset, range.endOffset - offset, Math.sign(range.count)]),
  );

exports.reportTestFile = (path, outcome, scripts) =>
  appendFileSync(reportFile, `${JSON.stringify({ test: { path, name: '', cases: 1, outcome }, scripts })}\n`);
