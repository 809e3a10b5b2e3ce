// However the files came to be as they are, the graph equals one built from nothing.
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withProject } from '../../src/project/ask.ts';
import { Project } from '../../src/project/project.ts';
import { exportOf, freshExportOf } from '../support/open.ts';
import { tinyProject } from '../support/project.ts';

// A few names, used in every way, so that most edits change what other files mean.
const name = fc.constantFrom('a', 'b');
const type = fc.constantFrom('A', 'B');
const any = fc.oneof(name, type);
const of = (parts, ...holes) => fc.tuple(...holes).map((values) => String.raw({ raw: parts }, ...values));

const pythonModule = fc.constantFrom('one', 'two', 'pkg', 'pkg.one', '.one', '.');
const tsModule = fc.constantFrom('./one', './two', './pkg', '../one', '@/one');
const WORLDS = {
  python: {
    paths: ['one.py', 'two.py', 'pkg/__init__.py', 'pkg/one.py', 'src/two.py'],
    manifests: { 'pyproject.toml': ['', '[tool.setuptools.packages.find]\nwhere = ["pkg"]\n'] },
    line: fc.oneof(
      { weight: 3, arbitrary: of`from ${pythonModule} import ${any}` },
      of`from ${pythonModule} import ${any} as ${any}`,
      of`from ${pythonModule} import *`,
      of`import ${fc.constantFrom('one', 'two', 'pkg.one')} as m\nm.${any}().${name}()`,
      of`__all__ = ["${any}"]`,
      of`def ${name}(): return ${any}()`,
      of`def ${name}(x: ${type}) -> ${type}: x.${name}()`,
      of`class ${type}(${type}):\n  def ${name}(self): return self.${name}()`,
      of`class ${type}:\n  def __init__(self): self.x = ${any}()\n  def ${name}(self): return self.x`,
      of`${name} = ${any}()`,
      { weight: 2, arbitrary: of`${any}().${name}().${name}()` },
      of`def ${name}(`,
    ),
  },
  go: {
    paths: ['one.go', 'two.go', 'pkg/one.go', 'pkg/two.go'],
    manifests: { 'go.mod': ['module shop', 'module other'] },
    header: (path) => (path.startsWith('pkg') ? 'package pkg\n' : 'package main\nimport "shop/pkg"\n'),
    line: fc.oneof(
      of`type ${type} struct { ${fc.constantFrom('', 'pkg.')}${type} }`,
      of`type ${type} interface { ${name}() ${type} }`,
      of`func (x *${type}) ${name}() ${type} { return x.${name}() }`,
      of`func ${name}() *${type} { return ${name}().${name}() }`,
      of`var ${name} = ${name}()`,
      { weight: 2, arbitrary: of`func use(x pkg.${type}) { x.${name}(); ${name}().${name}() }` },
    ),
  },
  java: {
    paths: ['One.java', 'Two.java', 'pkg/One.java', 'pkg/Two.java'],
    manifests: { 'pom.xml': [''] },
    header: (path) => (path.startsWith('pkg') ? 'package pkg;\n' : 'package app;\nimport pkg.*;\n'),
    line: fc.oneof(
      of`class ${type} extends ${type} { ${type} ${name}() { return ${name}().${name}(); } }`,
      of`interface ${type} { ${type} ${name}(); ${type} ${name}(int x); }`,
      of`class ${type} { static ${type} x; void ${name}(${type} y) { x.${name}(y); } }`,
      of`class Use { void use(${type} x) { x.${name}().${name}(1); new ${type}(); } }`,
    ),
  },
  typescript: {
    paths: ['one.ts', 'two.ts', 'one.js', 'pkg/index.ts', 'pkg/one.ts'],
    manifests: { 'tsconfig.json': ['./*', './pkg/*'].map((to) => `{"compilerOptions":{"paths":{"@/*":["${to}"]}}}`) },
    line: fc.oneof(
      { weight: 3, arbitrary: of`import { ${any} } from '${tsModule}';` },
      of`import ${any} from '${tsModule}';`,
      of`export * from '${tsModule}';`,
      of`export { ${any} as ${any} } from '${tsModule}';`,
      of`export default ${any};`,
      of`export function ${name}() { return new ${type}(); }`,
      of`export function ${name}(x: ${type}): ${type} { x.${name}(); }`,
      of`export class ${type} extends ${type} { ${name}() { return this.${name}(); } }`,
      of`export class ${type} { x = ${name}(); ${name}() { return this.x; } }`,
      of`export const ${name} = { ${name}: () => ${name}() };`,
      of`declare global { function ${name}(): ${type}; }`,
      { weight: 2, arbitrary: of`${name}().${name}().${name}(); new ${type}().${name}();` },
      of`function ${name}(`,
    ),
  },
};

function scenario({ paths, manifests, line }) {
  const path = fc.constantFrom(...paths);
  const lines = fc.array(line, { minLength: 3, maxLength: 7 });
  const [[manifest, texts]] = Object.entries(manifests);
  const step = fc.oneof(
    { weight: 4, arbitrary: fc.record({ path, at: fc.nat(6), replace: fc.option(line) }) },
    fc.record({ path, lines: fc.option(lines, { freq: 2 }) }),
    fc.record({ path, to: path }),
    fc.record({ path: fc.constant(manifest), lines: fc.option(fc.tuple(fc.constantFrom(...texts))) }),
  );
  const start = fc.record(Object.fromEntries(paths.map((each) => [each, lines])));
  return fc.tuple(start, fc.array(step, { minLength: 1, maxLength: 8, size: 'max' }));
}

function apply(step, files, { root, write }, { header, paths }) {
  const { path, to, at, replace } = step;
  if (to) {
    if (to === path || !existsSync(join(root, path))) return;
    mkdirSync(dirname(join(root, to)), { recursive: true });
    renameSync(join(root, path), join(root, to));
    Object.assign(files, { [to]: files[path], [path]: null });
    return;
  }
  files[path] = at === undefined ? step.lines : (files[path] ?? []).toSpliced(at, 1, ...(replace ? [replace] : []));
  write({ [path]: files[path] && `${(paths.includes(path) && header?.(path)) || ''}${files[path].join('\n')}\n` });
}

test.each(Object.keys(WORLDS))('random edits, renames and deletions in %s', async (world) => {
  let calls = 0;
  const property = fc.asyncProperty(scenario(WORLDS[world]), async ([start, steps]) => {
    const tiny = tinyProject({}, { git: false });
    const files = {};
    for (const [path, lines] of Object.entries(start)) apply({ path, lines }, files, tiny, WORLDS[world]);
    const project = Project.open(tiny.root);
    try {
      await project.refresh();
      for (const [count, step] of steps.entries()) {
        apply(step, files, tiny, WORLDS[world]);
        // In turn as the daemon does it, and as a command does.
        if (count % 2) await project.refresh({ paths: [step.path, step.to ?? step.path] });
        else await withProject(tiny.root, (once) => once.refresh());
        const rows = await exportOf(project);
        expect(rows).toEqual(await freshExportOf(tiny.root));
        calls += rows.filter((row) => row.includes('"CALLS"')).length;
      }
    } finally {
      project.close();
    }
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 12) });
  expect(calls).toBeGreaterThan(20);
});
