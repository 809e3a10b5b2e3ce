import { describe, expect, it } from 'vitest';
import { callsOf } from './support.ts';

const json = JSON.stringify;
const options = (compilerOptions, more) => json({ compilerOptions, ...more });
const workspace = { 'package.json': json({ workspaces: ['packages/*'] }) };

/** Each is a specifier in `app/main.ts`, the file that it leads to, and the rest of the project. */
const cases = {
  'the source of a .js name': ['./a.js', 'app/a.ts', { 'app/a.js': '' }],
  'source before its declarations': ['./a', 'app/a.js', { 'app/a.d.ts': '' }],
  'a name with a dot': ['./a.service', 'app/a.service.ts', {}],
  'the current folder': ['.', 'app/index.tsx', { 'app.ts': '' }],
  'an inherited alias, past comments': [
    '@x/a',
    'lib/a.ts',
    {
      'app/tsconfig.json': '{ // base\n"extends": ["../tsconfig.base"], }',
      'tsconfig.base.json': options({ paths: { '@x/*': ['./none/*', './lib/*'] } }),
    },
  ],
  'the nearest config': [
    '@/a',
    'app/own/a.ts',
    {
      'tsconfig.json': options({ paths: { '@/*': ['./*'] } }),
      'a.ts': '',
      'app/jsconfig.json': options({ paths: { '@/*': ['own/*'] } }),
    },
  ],
  'the longest pattern': [
    'a/b/c',
    'deep/c.ts',
    { 'tsconfig.json': options({ paths: { 'a/*': ['./flat/*'], 'a/b/*': ['./deep/*'] } }), 'flat/b/c.ts': '' },
  ],
  baseUrl: ['util/a', 'src/util/a.ts', { 'tsconfig.json': options({ baseUrl: 'src' }) }],
  'a referenced config': [
    '#a',
    'lib/a.ts',
    {
      'tsconfig.json': json({ references: [{ path: './tsconfig.app.json' }] }),
      'tsconfig.app.json': options({ paths: { '#a': ['./lib/a.ts'] } }),
    },
  ],
  "a workspace's config, with configDir": [
    '$/a',
    'app/src/a.ts',
    {
      ...workspace,
      'app/tsconfig.json': json({ extends: 'conf/tsconfig.json' }),
      'packages/conf/package.json': json({ name: 'conf' }),
      'packages/conf/tsconfig.json': options({ paths: { '$/*': ['${configDir}/src/*'] } }),
    },
  ],
  'a cycle of configs': ['a', 'a.ts', { 'tsconfig.json': options({ baseUrl: '.' }, { extends: './tsconfig.json' }) }],
  'the alias of a generated config': [
    '~/a',
    'src/a.ts',
    { 'tsconfig.json': json({ extends: './.nuxt/tsconfig.json' }) },
  ],
  'exports that name built files': [
    '@k/kit/a',
    'packages/kit/src/a.ts',
    {
      ...workspace,
      'packages/kit/package.json': json({ name: '@k/kit', exports: { './*': { import: './dist/esm/*.mjs' } } }),
    },
  ],
  outDir: [
    'kit',
    'packages/kit/code/entry.ts',
    {
      ...workspace,
      'packages/kit/package.json': json({ name: 'kit', main: 'made/entry.js' }),
      'packages/kit/tsconfig.json': options({ outDir: 'made', rootDir: 'code' }),
    },
  ],
  'a pnpm workspace': [
    'kit',
    'libs/kit/index.js',
    { 'pnpm-workspace.yaml': "packages:\r\n  - 'libs/*' # ours\r\n", 'libs/kit/package.json': json({ name: 'kit' }) },
  ],
  "a package's imports": [
    '#db',
    'db/node.ts',
    { 'package.json': json({ imports: { '#db': { node: './db/node.js' } } }) },
  ],
  'a relative path into the build': ['../dist/a.js', 'src/a.ts', { 'package.json': '{}' }],
};

const importsOf = (specifier, files) =>
  callsOf({ ...files, 'app/main.ts': `import '${specifier}';` }, 'app/main.ts', 'IMPORTS');

describe('an import', () => {
  it.each(Object.entries(cases))('follows %s', async (_, [specifier, target, files]) => {
    expect(await importsOf(specifier, { ...files, [target]: '' })).toEqual([target]);
  });

  it("never leads to a fixture that has a dependency's name", async () => {
    const files = {
      ...workspace,
      'fixtures/lodash/package.json': json({ name: 'lodash' }),
      'fixtures/lodash/index.js': '',
    };
    expect(await importsOf('lodash', files)).toEqual([]);
  });

  it('survives manifests of any shape', async () => {
    const files = {
      'package.json': json({ workspaces: 3, exports: 4, name: 'a' }),
      'tsconfig.json': '{ "extends": 1, "compilerOptions": { "paths": { "a": 2',
      'index.ts': '',
    };
    expect(await importsOf('a', files)).toEqual(['index.ts']);
  });
});
