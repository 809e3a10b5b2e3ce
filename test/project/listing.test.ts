import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { contextOf } from '../../src/project/context.ts';
import { openProject } from '../support/open.ts';
import { tinyProject } from '../support/project.ts';

const DEF = 'def f(): pass\n';
const settle = () => new Promise((done) => setTimeout(done, 40));

describe.each([true, false])('with git: %s', (git) => {
  test('lists odd names, and follows ignore rules at every level', async () => {
    const odd = ['-dash.py', ':(colon)/x.py', 'a b/é ü.py', 'new\nline.py', 'quote"\\.py', '日本/語.py'];
    const project = openProject(
      {
        ...Object.fromEntries(odd.map((path) => [path, DEF])),
        '.gitignore': 'build/\n*.gen.py\n',
        'build/out.py': DEF,
        'x.gen.py': DEF,
        'lib/.gitignore': '!keep.gen.py\n/local.py\n',
        'lib/keep.gen.py': DEF,
        'lib/local.py': DEF,
        'node_modules/dep/index.js': '',
      },
      { git },
    );
    expect(await project.functions()).toEqual([...odd, 'lib/keep.gen.py'].sort().map((path) => `${path}::f`));
    expect(await project.paths()).not.toContain('node_modules/dep/index.js');
  });

  test('sees a file come to a folder that was empty, or held only ignored files', async () => {
    const project = openProject({ '.gitignore': '*.log\n', 'logs/a.log': '' }, { git });
    mkdirSync(join(project.root, 'empty/:deep'), { recursive: true });
    for (const path of ['empty/:deep/a.py', 'logs/b.py']) {
      await settle();
      await project.paths();
      project.write({ [path]: DEF });
      expect(await project.paths()).toContain(path);
    }
  });

  test('drops a file as soon as it is ignored', async () => {
    const project = openProject({ '.gitignore': '', 'a.py': DEF }, { git });
    await settle();
    expect(await project.functions()).toEqual(['a.py::f']);
    project.write({ '.gitignore': 'a.py\n' });
    expect(await project.functions()).toEqual([]);
  });

  test('an empty folder has an empty graph', async () => {
    expect(await openProject({}, { git }).status()).toMatchObject({ nodes: {}, languages: [], skipped: [] });
  });
});

test('follows what git tracks, and its own exclude file', async () => {
  const project = openProject({ '.gitignore': 'forced.py\n', 'forced.py': DEF, 'mine.py': DEF });
  await settle();
  expect(await project.functions()).toEqual(['mine.py::f']);
  project.git('add', '--force', 'forced.py');
  await settle();
  expect(await project.functions()).toEqual(['forced.py::f', 'mine.py::f']);
  project.write({ '.git/info/exclude': 'mine.py\n' });
  expect(await project.functions()).toEqual(['forced.py::f']);
});

test('enters nested repositories and submodules unless they are ignored, and never a linked work tree', async () => {
  const project = openProject({ 'a.py': DEF, '.gitignore': 'ignored/\n' });
  project.commit('first');
  for (const name of ['nested', 'ignored', 'module']) {
    const inner = tinyProject({ 'b.py': DEF, 'hidden.py': DEF, '.gitignore': 'hidden.py\n' });
    inner.commit('first');
    if (name === 'module')
      project.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', inner.root, name);
    else renameSync(inner.root, join(project.root, name));
  }
  project.git('worktree', 'add', '--quiet', 'trees/one');
  expect(await project.functions()).toEqual(['a.py::f', 'module/b.py::f', 'nested/b.py::f']);
  expect(await project.skipped()).toEqual({ 'trees/one/': 'another work tree' });
});

test('never follows a link, even one that replaces a tracked folder', async () => {
  const outside = tinyProject({ 'a.py': 'def secret(): pass\n' }, { git: false });
  const project = openProject({ 'lib/a.py': DEF });
  project.commit('first');
  await project.paths();
  project.write({ lib: null });
  symlinkSync(outside.root, join(project.root, 'lib'));
  symlinkSync(join(outside.root, 'a.py'), join(project.root, 'link.py'));
  expect(await project.project.read((graph) => contextOf(project.root, graph).source('lib/a.py'))).toBeUndefined();
  await project.project.refresh({ paths: ['lib/a.py'] });
  expect(await project.paths()).toEqual([]);
  expect(await project.skipped()).toEqual({ lib: 'symbolic link', 'link.py': 'symbolic link' });
});

test('says what it skipped and why, and one bad file costs only itself', async () => {
  const project = openProject(
    {
      'good.py': DEF,
      'half.py': 'def whole(): pass\ndef half(a,\n',
      'binary.py': Buffer.from([1, 0, 2, 0xff]),
      'logo.png': '',
      'huge.py': '# x\n'.repeat(1_100_000),
      'lib.min.js': '',
      'packed.py': 'a=1;'.repeat(5000),
      'wrapped.js': 'function a(e){for(let t of e){if(t)return b(t);c(t)}}\n'.repeat(100),
      'data.py': `DATA = "${'x'.repeat(20_000)}"\n${DEF}`,
      'deep.py': `x = ${'(\n'.repeat(30_000)}`,
      '.env.local': 'KEY=1',
    },
    { git: false },
  );
  execFileSync('mkfifo', [join(project.root, 'pipe.py')]);
  expect(await project.functions()).toEqual(expect.arrayContaining(['data.py::f', 'good.py::f', 'half.py::whole']));
  expect(await project.skipped()).toMatchObject({
    '.env.local': 'may hold secrets',
    'binary.py': 'binary',
    'huge.py': 'larger than 4 MB',
    'lib.min.js': 'minified',
    'logo.png': 'binary',
    'packed.py': 'minified',
    'pipe.py': 'not a plain file',
    'wrapped.js': 'minified',
  });
});

test('gives the text of indexed files only, and no password from a config file', async () => {
  const project = openProject({
    '.gitignore': 'private.txt\n',
    'private.txt': 'x',
    '.env': 'KEY=1',
    'a.py': DEF,
    'application.yml': 'password: hunter2\n',
  });
  const paths = ['a.py', 'application.yml', 'private.txt', '.env', '.git/config', '../x', '/etc/hostname'];
  const texts = await project.read((graph) => Promise.all(paths.map(contextOf(project.root, graph).source)));
  expect(texts).toEqual([DEF, 'password: [redacted]\n', ...Array(5)]);
});

test('CRLF, byte-order marks and UTF-16 give the same nodes as clean text', async () => {
  const text = 'def café(a,\n  b):\n    """One.\n\n    Two."""\n';
  const wide = Buffer.from(`\ufeff${text}`, 'utf16le');
  const forms = [text, text.replaceAll('\n', '\r\n'), `\ufeff${text}`, wide, Buffer.from(wide).swap16()];
  const graphs = await Promise.all(forms.map((form) => openProject({ 'a.py': form }).read((graph) => graph.find({}))));
  expect(graphs[0].map(({ name }) => name)).toEqual(['a.py', 'café']);
  for (const graph of graphs) expect(graph).toEqual(graphs[0]);
});

test('gives each file, and its symbols, a role', async () => {
  const roles = {
    'src/a.py': undefined,
    'src/main/java/com/example/a.py': undefined,
    'tests/test_a.py': 'test',
    'examples/a.py': 'example',
    'vendor/x/test_a.py': 'vendored',
    'api_pb2.py': 'generated',
  };
  const project = openProject(Object.fromEntries(Object.keys(roles).map((path) => [path, DEF])));
  project.write({ 'marked.py': `# Code generated by protoc. DO NOT EDIT.\n${DEF}` });
  project.write({ 'built.js': 'function f() {}\n//# sourceMappingURL=built.js.map\n' });
  const nodes = await project.read((graph) => graph.find({ names: ['f'] }));
  expect(Object.fromEntries(nodes.map(({ path, role }) => [path, role]))).toEqual({
    ...roles,
    'marked.py': 'generated',
    'built.js': 'generated',
  });
});

describe('codelore.json', () => {
  test('narrows the files, has comments, and cannot bring back an ignored file', async () => {
    const project = openProject({
      'src/a.py': DEF,
      'src/old/b.py': DEF,
      'c.py': DEF,
      'd.py': DEF,
      '.gitignore': 'd.py',
    });
    expect(await project.functions()).toHaveLength(3);
    project.write({
      'codelore.json': '\ufeff{\r\n// why\r\n"include": ["src/", "d.py", "../*"], "exclude": ["old/"],}',
    });
    expect(await project.functions()).toEqual(['src/a.py::f']);
    expect(await project.skipped()).toMatchObject({ 'src/old/': 'left out by codelore.json' });
  });

  test.each([
    ['{\n"exclude": [}', 'on line 2'],
    ['{"exclude": 3}', '"exclude" must be a list of patterns'],
    ['{"excludes": []}', '"excludes" is not a setting'],
    ['[]', 'it must hold one object'],
    ['['.repeat(200_000), 'nested too deeply'],
  ])('names what is wrong with it (%#)', async (text, problem) => {
    await expect(openProject({ 'codelore.json': text }).paths()).rejects.toThrow(problem);
  });
});
