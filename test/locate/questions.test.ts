import { beforeAll, describe, expect, test } from 'vitest';
import { withProject } from '../../src/project/ask.ts';
import { contextOf } from '../../src/project/context.ts';
import { context } from '../../src/questions/locate/context.ts';
import { askableProject } from '../support/ask.ts';

const steps = (from, to) =>
  Array.from({ length: to - from }, (_, at) => `    total = total + ${from + at}  # step`).join('\n');

const FILES = {
  'web/__init__.py': '',
  'web/redirects.py': `
def follow_redirect(response, hops=0):
    """Follows the Location header."""
    if hops > 30:
        raise RuntimeError("gave up after far too many hops")
    return response.headers["location"]
`,
  'web/client.py': `
from web.cookies import CookieJar
from web.redirects import follow_redirect

class Client:
    def send(self, request):
        return follow_redirect(request)

    def close(self):
        CookieJar().close()
`,
  'web/cookies.py': `
class CookieJar:
    def expire(self, now):
        return [cookie for cookie in self.cookies if cookie.expires > now]

    def close(self):
        pass
`,
  'web/ledger.py': `def settle(total):\n${steps(0, 300)}\n    refund = total * chargeback\n${steps(300, 600)}\n`,
  'web/left.py': 'def encode_payload(data):\n    return data\n',
  'web/right.py': 'def encode_payload(data):\n    return data\n',
  'examples/redirects.py': 'def follow_redirect_demo():\n    """Redirects, redirects and more redirects."""\n',
  'tests/test_redirects.py': `
from web.redirects import follow_redirect

def test_redirect_is_followed():
    assert follow_redirect(None)
`,
  'web/tokens.py': `
def verify(jwt):
    return check_signature(jwt)

def log_signature(jwt):
    return jwt

def check_signature(jwt):
    return jwt

def undo():
    pass

def hide_secret(text):
    return text
`,
  'web/tokens.test.ts': `test('JWT', () => {});\ntest('a secret stays out of the log', () => {});\n`,
  'settings.yml': 'password: zebrafish\n',
};

function asker(project) {
  return async (question, query, more = {}) => {
    const options = Object.entries(more).map(([name, value]) => `--${name}=${value}`);
    const { data, text, evidence } = await project.ask(question, ...options, '--', query);
    return { ...data, text, evidence };
  };
}

const project = askableProject(FILES);
const ask = asker(project);

beforeAll(async () => {
  project.commit('Start');
  project.write({ 'web/right.py': `${FILES['web/right.py']}\n` });
  project.commit('Stop mangling emoji in a payload');
  project.write({ 'web/left.py': `${FILES['web/left.py']}\n` });
  project.commit('Tidy up (#41)');
  // A question about code uses only the history that has been read.
  await project.ask('co_changes', 'web/left.py');
});

const best = async (query, more) => (await ask('explore', query, more)).locations[0];

describe('explore', () => {
  test('answers a short question with source, callers and tests', async () => {
    const { text, locations, evidence } = await ask('explore', 'how are redirects handled');
    expect(locations[0]).toMatchObject({ path: 'web/redirects.py', name: 'follow_redirect', line: 2, endLine: 6 });
    expect(text).toContain('6\t    return response.headers["location"]');
    expect(text).toContain('follow_redirect ← Client.send web/client.py:7');
    expect(text).toContain('tests/test_redirects.py:4 test_redirect_is_followed');
    expect(evidence.edges).toContainEqual(expect.objectContaining({ from: 'web/client.py::Client.send' }));
  });

  test.each([
    ['a dotted name', 'CookieJar.close() hangs', 'web/cookies.py::CookieJar.close'],
    ['a module', 'web.left.encode_payload is slow', 'web/left.py::encode_payload'],
    ['a link', 'Crash\nSee https://example.com/o/r/blob/main/web/cookies.py#L4', 'web/cookies.py::CookieJar.expire'],
    ['an error message', 'Crash\nIt says "gave up after far too many hops"', 'web/redirects.py::follow_redirect'],
    [
      'the deepest frame, whatever its line is now',
      'Crash\n  File "/opt/lib/web/client.py", line 70, in close\n  File "C:\\lib\\web\\cookies.py", line 90, in close',
      'web/cookies.py::CookieJar.close',
    ],
    ['an earlier, similar commit', 'payload with emoji is mangled', 'web/right.py::encode_payload'],
    ['a cited pull request', 'data is lost since #41', 'web/left.py::encode_payload'],
    [
      'the report, not its list of what is installed',
      'Crash\nIt is the refund.\n- CookieJar version: 2\nCookieJar 1.2.3',
      'web/ledger.py::settle',
    ],
    ['an irregular verb', 'what is hidden', 'web/tokens.py::hide_secret'],
    ['an acronym as a word, not as the title of a test', 'how is a JWT verified', 'web/tokens.py::verify'],
    ['a class, when it is all that is asked', 'CookieJar', 'web/cookies.py::CookieJar'],
    [
      'tests, when asked for',
      'where are the tests for redirects',
      'tests/test_redirects.py::test_redirect_is_followed',
    ],
    ['examples, when asked for', 'an example of redirects', 'examples/redirects.py::follow_redirect_demo'],
  ])('follows %s', async (_, query, id) => {
    expect((await best(query)).id).toBe(id);
  });

  test('lifts what the best match calls above its like', async () => {
    const names = (await ask('explore', 'how is a JWT verified')).locations.map(({ name }) => name);
    expect(names.slice(0, 3)).toEqual(['verify', 'check_signature', 'log_signature']);
  });

  test('lists a matching test that calls nothing shown, once and without its source', async () => {
    const { text } = await ask('explore', 'where is the secret');
    expect(text).toContain('Tests:\nweb/tokens.test.ts:2 a secret stays out of the log');
    expect(text.match(/stays out of the log/g)).toHaveLength(1);
    expect((await ask('explore', 'a secret chargeback')).text).not.toContain('Tests:');
  });

  test('keeps to a folder', async () => {
    const { locations } = await ask('explore', 'follow_redirect', { in: 'examples' });
    expect(new Set(locations.map(({ path }) => path))).toEqual(new Set(['examples/redirects.py']));
  });

  test('shows the head and the matching part of a long function, within its budget', async () => {
    const { text } = await ask('explore', 'refund after a chargeback');
    expect(text).toMatch(/1\tdef settle\(total\):\n…\n[^…]*302\t {4}refund = total \* chargeback\n[^…]*…/);
    expect(text.length).toBeLessThan(8000);
  });

  test('says in one line that nothing matches, and does not search the values of settings', async () => {
    expect((await ask('explore', 'zebrafish')).text).toMatch(/^No code matches[^\n]*$/);
  });

  test('answers in one line where there is no code, or no word', async () => {
    const empty = asker(askableProject({}));
    for (const question of ['explore', 'context', 'search']) {
      expect((await empty(question, 'redirects')).text).toMatch(/^No[^\n]*$/);
      expect((await ask(question, '*** \0 \ud800 ```')).text).toMatch(/^No[^\n]*$/);
    }
  });

  test('reads the start and the end of a huge text', async () => {
    const noise = `${'<!-- a.b/c ``` File "'.repeat(25_000)}\n${'a.'.repeat(250_000)}`;
    expect((await best(`Crash\n${noise} why does CookieJar.expire fail`)).name).toBe('expire');
  });

  test('ranks an updated index as a fresh one', async () => {
    const edits = { 'web/left.py': null, 'web/a.py': FILES['web/left.py'], 'web/cookies.py': 'def payload(): pass\n' };
    const updated = askableProject(FILES);
    await asker(updated)('explore', 'cookie');
    updated.write(edits);
    const sides = [updated, askableProject({ ...FILES, ...edits })];
    const answers = await Promise.all(sides.map((side) => asker(side)('explore', 'close the cookie payload')));
    expect(answers[0].locations.length).toBeGreaterThan(2);
    expect(answers[0].locations).toEqual(answers[1].locations);
    expect(answers[0].strength).toBe(answers[1].strength);
  });
});

describe('context', () => {
  test('maps a task in few rows, each with lines and a reason', async () => {
    const { text, weak } = await ask('context', 'CookieJar.expire keeps expired cookies after a redirect');
    expect(weak).toBe(false);
    expect(text.split('\n')[1]).toBe('web/cookies.py:3-4 CookieJar.expire (named)');
    expect(text.length).toBeLessThanOrEqual(1000);
  });

  test('takes a question about the code seriously, even in the words of small talk', async () => {
    expect((await ask('context', 'how does undo work')).weak).toBe(false);
    expect((await ask('context', 'undo that')).weak).toBe(true);
  });

  test('offers what was edited for a similar task, even with no word in common', async () => {
    const sessions = { editedFor: async () => new Map([['web/ledger.py', 0.8]]) };
    const { weak, entries } = await withProject(project.root, (opened) =>
      opened.read((graph) =>
        context.ask(
          { query: 'invoices are off by a cent' },
          { ...contextOf(project.root, graph), sessions, evidence: { add() {} } },
        ),
      ),
    );
    expect(weak).toBe(false);
    expect(entries[0]).toMatchObject({ path: 'web/ledger.py', reason: 'edited for a similar task' });
  });

  test.each([
    'thanks, that looks good',
    'yes',
    'run the tests',
    'what will the weather in Lisbon be now, close to Easter?',
  ])('calls "%s" a weak match', async (query) => {
    expect((await ask('context', query)).weak).toBe(true);
  });
});

describe('search', () => {
  const ids = async (query, more) => (await ask('search', query, more)).hits.map(({ id }) => id);

  test('finds a symbol by its name or its words', async () => {
    for (const query of ['encode_payload', 'encodePayload', 'payloads encoding']) {
      expect((await ids(query)).slice(0, 2)).toEqual(['web/left.py::encode_payload', 'web/right.py::encode_payload']);
    }
  });

  test('puts a symbol with all of the words above a file with one, and tests after source', async () => {
    const found = await ids('following redirects');
    expect(found[0]).toBe('web/redirects.py::follow_redirect');
    expect(found).toContain('tests/test_redirects.py::test_redirect_is_followed');
  });

  test('keeps to a kind, a folder and a limit', async () => {
    expect(await ids('redirect', { kind: 'test' })).toEqual(['tests/test_redirects.py::test_redirect_is_followed']);
    expect(await ids('redirect', { kind: 'file', in: 'examples' })).toEqual(['examples/redirects.py']);
    expect(await ask('search', 'redirect', { limit: 1 })).toMatchObject({ hits: { length: 1 }, more: true });
  });

  test('finds commits by their message and other files by their path', async () => {
    expect((await ask('search', 'emoji')).text).toMatch(/^commit \w{7} 2026-01-01 Stop mangling emoji in a payload$/);
    expect(await ids('emoji', { in: 'tests' })).toEqual([]);
    expect(await ids('settings')).toEqual(['settings.yml']);
  });

  test('offers the nearest name for a slip', async () => {
    expect((await ask('search', 'setle')).text).toBe('Nothing matches "setle". Nearest: web/ledger.py:1 settle');
  });
});
