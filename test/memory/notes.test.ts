import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lastingFolder } from '../../src/platform/paths.ts';
import { askHere } from '../../src/project/ask.ts';
import { notesAt } from '../../src/project/notes.ts';
import { askableProject } from '../support/ask.ts';
import { program } from '../support/project.ts';

const body = (seed) => `    salt = load("${seed}")\n    mixed = salt + key\n    return mixed.${seed}()\n`;
const SIGNER = `def derive_key(key):\n${body('derive')}\ndef rotate(key):\n${body('turn')}\ndef verify(key):\n    return derive_key(key)\n`;
const FILES = {
  'lib/signer.py': SIGNER,
  'lib/limits.toml': 'retries = 3\npause = 10\nceiling = 99\n',
  'app.py': 'from lib.signer import verify\n\ndef main():\n    verify(1)\n\ndef unrelated():\n    pass\n',
};

function notebook(files = FILES) {
  const project = askableProject(files);
  const remember = async (...words) => (await project.ask('remember', ...words)).data.note.id;
  const cites = async (id) => (await project.ask('recall', id)).data.notes[0].cites;
  return { ...project, remember, cites };
}

test('a note comes up where its code does, and nowhere else', async () => {
  const { remember, text, ask } = notebook();
  const before = await text('node', 'unrelated');
  const id = await remember('Old cookies depend on the order here', '--cites', 'derive_key');
  for (const words of [
    ['callers', 'derive_key'],
    ['callees', 'verify'],
    ['impact', 'lib'],
    ['who_knows', 'lib/signer.py'],
    ['context', 'derive the key'],
    ['search', 'old cookies'],
  ])
    expect(await text(...words), words.join(' ')).toMatch(/Old cookies depend on the order here.*derive_key\]$/);
  expect(await text('node', 'unrelated')).toBe(before);
  expect(await text('node', 'rotate')).not.toContain('cookies');
  expect(await text('node', id)).toMatch(/episode[\s\S]*Cites: lib\/signer.py:1 derive_key$/);
  const { edges } = (await ask('callers', 'derive_key')).evidence;
  expect(edges).toContainEqual({ kind: 'CITES', from: id, to: 'lib/signer.py::derive_key' });
});

test('without citations, a note cites what it names, or comes up by its words', async () => {
  const { remember, cites, text } = notebook();
  expect(await cites(await remember('derive_key() reads lib/limits.toml, e.g. in main.'))).toEqual([
    { id: 'lib/signer.py::derive_key' },
    { id: 'lib/limits.toml' },
  ]);
  await remember('Releases are cut on Tuesdays');
  expect(await text('context', 'when do we cut a release')).toContain('Tuesdays');
  expect(await text('context', 'cut the salt from the mixed key')).not.toContain('Tuesdays');
  expect(await text('recall', 'zebras')).toBe('Nothing is remembered on "zebras".');
});

test('a citation is marked when its code changes, but not when its layout or its neighbours do', async () => {
  const { remember, cites, write } = notebook();
  const id = await remember('Careful', '--cites', 'derive_key');
  write({ 'lib/signer.py': `import os\n\n${SIGNER.replace('salt + key', 'salt+key').replace('"turn"', '"spin"')}` });
  expect(await cites(id)).toEqual([{ id: 'lib/signer.py::derive_key' }]);
  write({ 'lib/signer.py': SIGNER.replace('salt + key', 'key + salt') });
  expect(await cites(id)).toEqual([{ id: 'lib/signer.py::derive_key', changed: true }]);
});

const moved = { 'lib/signer.py': null, 'lib/limits.toml': null };
test.each([
  ['derive_key', { 'lib/signer.py': SIGNER.replaceAll('derive_key', 'make_key') }, 'lib/signer.py::make_key'],
  [
    'derive_key',
    { 'lib/signer.py': 'x = 1\n', 'keys.py': `def derive_key(key):\n${body('derive')}` },
    'keys.py::derive_key',
  ],
  ['derive_key', { ...moved, 'sig.py': SIGNER.replaceAll('derive_key', 'make_key') }, 'sig.py::make_key'],
  ['lib/signer.py', { ...moved, 'core/sig.py': SIGNER }, 'core/sig.py'],
  ['lib/limits.toml', { 'lib/limits.toml': null, 'lib/bounds.toml': FILES['lib/limits.toml'] }, 'lib/bounds.toml'],
  ['lib', { ...moved, 'core/signer.py': SIGNER, 'core/limits.toml': '' }, 'core/'],
])('a note on %s follows it', async (name, changes, now) => {
  const { remember, cites, write, text } = notebook();
  const id = await remember('Follow me', '--cites', name);
  const [{ id: was }] = await cites(id);
  write(changes);
  expect(await cites(id)).toEqual([{ id: now, was }]);
  expect(await text('node', now)).toContain('Follow me');
});

test('a note follows a committed rename through any later rewrite', async () => {
  const { remember, cites, write, commit, git, ask } = notebook();
  commit('Start');
  const id = await remember('Follow me', '--cites', 'rotate');
  git('mv', 'lib/signer.py', 'lib/keys.py');
  commit('Rename');
  write({ 'lib/keys.py': 'def rotate():\n    pass\n' });
  await ask('recent');
  expect(await cites(id)).toEqual([{ id: 'lib/keys.py::rotate', was: 'lib/signer.py::rotate', changed: true }]);
});

test('a note on deleted code does not pass to a twin that was always there', async () => {
  const twin = `def derive_key(key):\n${body('derive')}`;
  const { remember, cites, write, text } = notebook({ 'a.py': twin, 'b.py': twin });
  await expect(remember('Only a', '--cites', 'derive_key')).rejects.toThrow('a.py::derive_key, b.py::derive_key');
  const id = await remember('Only a', '--cites', 'a.py::derive_key');
  write({ 'a.py': null });
  expect(await cites(id)).toEqual([{ id: 'a.py::derive_key', gone: true }]);
  expect(await text('node', 'derive_key')).not.toContain('Only a');
  expect(await text('recall', 'a.py')).toContain('Only a');
});

test('a note replaces another, is stored once, and can be forgotten', async () => {
  const { remember, text, cites } = notebook();
  const first = await remember('Use three rounds', '--cites', 'rotate');
  expect(await remember('Use three rounds', '--cites', 'rotate')).toBe(first);
  const second = await remember('Use five rounds', '--supersedes', first);
  expect(await cites(second)).toEqual([{ id: 'lib/signer.py::rotate' }]);
  expect(await text('recall', 'rounds')).not.toContain('three');
  expect(await text('recall', second)).toMatch(/five[\s\S]*three rounds.*superseded/);
  expect(await text('forget', second)).toContain(`${first}, which it had replaced, stands again`);
  await expect(text('forget', second)).rejects.toThrow('There is no note');
  await expect(remember('Lost', '--cites', 'derive_keys')).rejects.toThrow(/Nothing was stored.*derive_key/);
  await expect(remember('x'.repeat(10_001))).rejects.toThrow('10,000');
  expect(await text('recall')).toMatch(/^1 note:\n- Use three rounds/);
});

test('neither a secret nor a forgotten note is on the disk', async () => {
  const { remember, text, root } = notebook();
  const token = `ghp_${'Ab1'.repeat(12)}`;
  expect(await text('remember', `Deploy with ${token}`)).toContain('redacted');
  await text('forget', await remember('The xylophone is embarrassing'));
  const folder = lastingFolder(root);
  const bytes = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1'));
  expect(bytes.join()).toContain('Deploy with');
  expect(bytes.join()).not.toMatch(/Ab1Ab1|xylophon/i);
});

test('notes outlast the index, and are shared by work trees and subfolders', async () => {
  const { root, git, commit } = notebook();
  commit('Start');
  git('worktree', 'add', '--quiet', `${root}-other`);
  await askHere({ question: 'remember', folder: `${root}-other/lib`, input: { text: 'Shared', cites: './signer.py' } });
  rmSync(join(`${root}-other`, '.codelore'), { recursive: true });
  const { text } = await askHere({ question: 'recall', folder: join(root, 'lib'), input: { query: 'signer.py' } });
  expect(text).toMatch(/Shared.*on lib\/signer.py/);
});

test('an export moves notes, never revives one, and is taken whole or not at all', async () => {
  const [from, to] = [notebook(), notebook()];
  const id = await from.remember('Één notitie\r\nop twee regels', '--cites', 'rotate');
  await notesAt(from.root).put([{ id: 'note:c', kind: 'chat', text: 'Private', time: 1, cites: [], revision: 1 }]);
  const { stdout } = from.run(['notes', 'export']);
  const file = join(to.root, 'notes.jsonl');
  writeFileSync(file, `${stdout}{"id":"note:x"}\n`);
  expect(to.run(['notes', 'import', file])).toMatchObject({ status: 1, stderr: expect.stringContaining('jsonl:2') });
  expect(await to.text('recall')).toBe('Nothing is remembered.');
  writeFileSync(file, `\ufeff${stdout.replaceAll('\n', '\r\n')}`);
  expect(to.run(['notes', 'import', file]).stdout).toBe('Imported 1 note.\n');
  expect(await notesAt(to.root).find()).toEqual(await notesAt(from.root).find({ kinds: ['note'] }));
  await to.text('forget', id);
  to.run(['notes', 'import', file]);
  expect(await to.text('recall')).toBe('Nothing is remembered.');
});

test('writers that run at once and are killed lose no note that they confirmed', async () => {
  const { root } = notebook();
  const confirmed = [];
  async function writer(name, most) {
    const child = spawn(process.execPath, [program, 'mcp'], {
      cwd: root,
      env: { ...process.env, CLAUDE_PROJECT_DIR: root },
    });
    const send = (id, method, params) =>
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    const clientInfo = { name, version: '1' };
    send(0, 'initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
    for (let n = 1; n <= 30; n++) send(n, 'tools/call', { name: 'remember', arguments: { text: `${name} ${n}` } });
    let output = '';
    const ids = () => output.match(/note:[0-9a-f]{12}/g) ?? [];
    child.stdout.on('data', (chunk) => {
      output += chunk;
      if (ids().length >= most) child.kill('SIGKILL');
    });
    await once(child, 'close');
    confirmed.push(...ids());
  }
  await Promise.all([writer('a', 3), writer('b', 12), writer('c', 30)]);
  expect(confirmed.length).toBeGreaterThanOrEqual(45);
  expect((await notesAt(root).find()).map(({ id }) => id)).toEqual(expect.arrayContaining(confirmed));
});

test('an agent is told a note once, with the map or when it reads the file', async () => {
  const { remember, run, root } = notebook();
  await remember('Old cookies depend on this', '--cites', 'derive_key');
  const env = { ...process.env, CODELORE_HOOK_DEADLINE_MS: '60000' };
  const send = (session_id, fields) => {
    const { stdout } = run(['hook'], { env, input: JSON.stringify({ session_id, cwd: root, ...fields }) });
    return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
  };
  const read = {
    hook_event_name: 'PostToolUse',
    tool_name: 'Read',
    tool_input: { file_path: join(root, 'lib/signer.py') },
  };
  const prompt = { hook_event_name: 'UserPromptSubmit', prompt: 'derive_key mixes the salt in the wrong order' };
  expect(send('one', prompt)).toMatch(/derive_key[\s\S]*\nRemembered from earlier:\n- Old cookies/);
  expect(send('one', read)).toBe('');
  expect(send('two', read)).toMatch(/^Remembered from earlier:\n- Old cookies/);
});
