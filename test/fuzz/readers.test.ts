// The small readers of other people's text. Each gives a result or an error for the user, and none hangs.
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPage } from '../../src/ingest/git/markdown.ts';
import * as messages from '../../src/ingest/git/messages.ts';
import { parseRemote } from '../../src/ingest/git/remote.ts';
import { taskOf } from '../../src/ingest/sessions/prompts.ts';
import { toolUse } from '../../src/ingest/sessions/tools.ts';
import { UserError } from '../../src/platform/errors.ts';
import { redact } from '../../src/platform/redact.ts';
import { askHere } from '../../src/project/ask.ts';
import { parseQuery } from '../../src/questions/locate/query.ts';
import { hookHandler, jsonEntry } from '../../src/setup/formats/json.ts';
import { markedBlock } from '../../src/setup/formats/text.ts';
import { tomlEntry } from '../../src/setup/formats/toml.ts';
import { tinyProject } from '../support/project.ts';
import { damaged, runs, stretched, stretches } from './support.ts';

const MESSAGE = `Revert "fix(a): run black (#12)" (#13)

This reverts commit 0123abc, reversing changes made to 4567def. Reverts a/b#12, closes #3.
See merge request a/b!4
Co-authored-by: Ada <ada@example.com>`;
const REPORT = `# \`Shop.total()\` fails in shop/a.py:3 with "no such item"
Traceback (most recent call last):
  File "/x/shop/a.py", line 2, in total
    at Shop.total (shop/a.ts:1:2)
\`\`\`py
Shop().total(a_b) # GET /items/3, see #12 and 0123abc
\`\`\``;
const PAGE =
  '---\ntitle: A\nstatus: accepted\n---\n## Decision\nUse `Shop.total()` in [a](../shop/a.py#L1 "b").\n```\nc\n```\n';
const JSON_SETTINGS =
  '{ // mine\n  "servers": { "a": { "args": [1] }, },\n  "hooks": { "Stop": [{ "hooks": [{ "command": "a" }] }] }\n}\n';

const addAndRemove = (edit) => (text) => {
  const found = {};
  edit.remove(text, found);
  edit.remove(edit.add(text, found), found);
};

const READERS = {
  'a commit message': [
    MESSAGE,
    (text) => {
      const [subject, ...rest] = text.split('\n');
      messages.revertClaim(subject, rest.join('\n'), 'a/b');
      messages.pullClaim(subject, rest.join('\n'), true);
      messages.trailerPeople(text, 'co-authored-by');
      for (const read of [messages.closedNumbers, messages.mentionedNumbers, messages.isFormatting]) read(text);
    },
  ],
  'a Markdown page': [PAGE, (text) => readPage('docs/a.md', text, '')],
  "a remote's address": ['ssh://git:pw@example.com:22/a/b.git/', parseRemote],
  'a prompt': ['<system-reminder>a</system-reminder> [Image #1] /fix the total', taskOf],
  'a shell command': [`cd a && git grep -n -e "b\\"" 'c' | head; ls`, (command) => toolUse('/', 'Bash', { command })],
  'a bug report': [REPORT, parseQuery],
  'a text with secrets': [
    'password: "a b"\nAPI_KEY=sk-abc123 https://a:b@c Bearer eyJa.b.c\n<token>d</token>\n-----BEGIN PRIVATE KEY-----\ne',
    redact,
  ],
  "a client's JSON": [JSON_SETTINGS, addAndRemove(jsonEntry('a', 'b', ['servers'], 'codelore', { command: 'c' }))],
  "a client's hooks": [JSON_SETTINGS, addAndRemove(hookHandler('a', 'Stop', undefined, { command: 'codelore hook' }))],
  "a client's TOML": [
    'a = """\n[b]"""\n[servers.codelore] # c\nd = [1]\n[e]\n',
    addAndRemove(tomlEntry('a', 'b', 'servers', 'codelore', { d: 2 })),
  ],
  "a client's instructions": [markedBlock('a', 'b', 'c').add('# Mine\n', {}), addAndRemove(markedBlock('a', 'b', 'd'))],
};

function unlessRefused(error) {
  if (!(error instanceof UserError)) throw error;
}

/** Only a script can be stopped in the middle of a regular expression. */
function finishes(work) {
  try {
    runInNewContext('work()', { work }, { timeout: Number(process.env.FUZZ_PATIENCE_MS ?? 30_000) });
  } catch (error) {
    unlessRefused(error);
  }
}

test.each(Object.entries(READERS))('%s', (_, [sample, read]) => {
  const size = Number(process.env.FUZZ_SIZE ?? 20_000);
  fc.assert(
    fc.property(damaged(sample), (text) => finishes(() => read(text))),
    runs(60),
  );
  fc.assert(
    fc.property(stretches(sample), (how) => finishes(() => read(stretched(sample, how, size)))),
    runs(8),
  );
});

test("a client's JSON that is nested without end is refused", () => {
  expect(() => READERS["a client's JSON"][1]('{"a":'.repeat(50_000))).toThrow('nested too deeply');
});

const SHOP = { 'shop/a.py': 'class Shop:\n    def total(self):\n        raise KeyError("no such item")\n' };
const askerOf =
  ({ root }) =>
  (question, input) =>
    askHere({ question, input, folder: root }, { keepOpen: true }).catch(unlessRefused);

test('any text is a query or a subject', async () => {
  const project = tinyProject(SHOP);
  project.commit(MESSAGE);
  const ask = askerOf(project);
  const askAll = async (query, symbol) => {
    for (const question of ['explore', 'context', 'search', 'recall']) await ask(question, { query });
    for (const question of ['node', 'impact', 'tests', 'who_knows', 'decision_trail']) await ask(question, { symbol });
    await ask('remember', { text: query });
  };
  await fc.assert(fc.asyncProperty(damaged(REPORT), damaged('shop/a.py::Shop.total'), askAll), runs(6));
});

test('history is read whatever the pages, owners and settings say', async () => {
  const project = tinyProject(SHOP);
  const files = fc.record({
    'docs/adr/1.md': damaged(PAGE),
    CODEOWNERS: damaged('# a\n* @a/b\n/shop/**/*.py @ada ada@example.com\n[Docs]\ndocs/a\\ [b].md @c\n'),
    '.mailmap': damaged('Ada L <ada@example.org> Ada <ada@example.com>\n'),
    '.gitignore': damaged('/build/\n!a[0-9]\\ *.py\n**/b\n'),
  });
  const read = async (texts, message) => {
    project.write(texts);
    project.commit(message.replaceAll('\0', ''));
    await askerOf(project)('owners', { symbol: 'shop' });
  };
  await fc.assert(fc.asyncProperty(files, damaged(MESSAGE), read), runs(4));

  const settings = '{ "exclude": ["a/[b]*"], "modules": { "m": ["shop/"] }, /* c */ "features": { "f": ["**/a*"] } }';
  const readSettings = async (text) => {
    project.write({ 'codelore.json': text, '.gitignore': null });
    await askerOf(project)('overview', {});
  };
  await fc.assert(fc.asyncProperty(damaged(settings), readSettings), runs(10));
  project.write({ 'codelore.json': null });
  expect((await askerOf(project)('node', { symbol: 'total' })).text).toContain('no such item');
});
