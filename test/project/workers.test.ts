// Workers exist only in the built program, so its graph is compared with one that the sources build on one thread.
import { expect, test } from 'vitest';
import { freshExportOf } from '../support/open.ts';
import { tinyProject } from '../support/project.ts';

test('a build that is shared with workers equals one that is not', async () => {
  const files = { 'tsconfig.json': '{"compilerOptions":{"paths":{"@/*":["./ts/*"]}}}', 'go.mod': 'module shop\n' };
  // Blank space makes the files large enough for workers to read and to link them, and is quick to parse.
  const padding = `${' '.repeat(250)}\n`.repeat(800);
  for (let at = 0; at < 64; at++) {
    const next = (at + 1) % 64;
    files[`py/m${at}.py`] = `from py.m${next} import f${next}\ndef f${at}(): f${next}()\n`;
    files[`go/m${at}.go`] = `package shop\nfunc f${at}() { f${next}() }\n`;
    files[`ts/m${at}.ts`] =
      `import { f${next} } from '@/m${next}';\nexport function f${at}() { f${next}(); }\n${padding}`;
  }
  const project = tinyProject(files, { git: false });
  const rows = project.run(['export']).stdout.trim().split('\n');
  expect(rows.filter((row) => row.includes('"CALLS"'))).toHaveLength(3 * 64);
  expect(rows).toEqual(await freshExportOf(project.root));
});

test('a file that crashes the native parser is skipped from the next run on', () => {
  // The regular expression looks like the start of a comment, and so hides the brackets from a quick scan.
  const deep = `x = /[/*]/;\n${'(\n'.repeat(400_000)}`;
  const project = tinyProject({ 'deep.ts': deep, 'good.ts': 'export function good() {}' }, { git: false });
  project.run(['index']);
  const { skipped, nodes } = project.json('status');
  expect(skipped).toEqual([{ path: 'deep.ts', reason: expect.stringMatching(/crashes the parser|nested too deeply/) }]);
  expect(nodes.Function).toBe(1);
});
