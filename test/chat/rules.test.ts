// The chat with no model.
import { renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Chats } from '../../src/chat/chats.ts';
import { clausesOf } from '../../src/chat/rules/wording.ts';
import { stepLabel } from '../../src/chat/wire.ts';
import { ask } from '../../src/live/ask.ts';
import { shop } from './support.ts';

const project = shop();
const root = join(dirname(project.root), 'QueryWeaver');
renameSync(project.root, root);
const askGraph = (question, input) => ask({ question, input, folder: root }, { keepOpen: true });
const chats = new Chats(root, {}, askGraph);

/** Asks each text in one chat, and gives the last turn. */
async function chat(...texts) {
  let [turn, chatId] = [undefined, undefined];
  for (const text of texts) {
    const pending = chats.open(text, chatId);
    chatId = pending.chat.id;
    turn = await chats.answer(pending, () => {}, new AbortController().signal);
    expect(turn.error).toBeUndefined();
  }
  return { ...turn, chatId, route: turn.steps.map(stepLabel).join(' | ') };
}

describe('a question finds its tool and its subject', () => {
  test.each([
    ['What calls derive_key?', 'callers derive_key', 'Signer.sign'],
    ['Which tests reach derive_key?', 'tests derive_key', 'test_sign'],
    ['What changes with signer.py?', 'co_changes signer.py', 'auth/service.py'],
    [
      'What could break if I change Signer.derive_key, and which tests should I run?',
      'impact Signer.derive_key | tests Signer.derive_key',
      /log_in.*test_signer.py::test_sign/s,
    ],
    [
      'If I refactor our authentication service, what downstream agent nodes and API routes will break?',
      'impact auth',
      /Nothing is named "authentication", so this is about auth\..*POST \/session/s,
    ],
    [
      'Why was the SQL Server loader documentation in QueryWeaver rolled back, and who decided it?',
      'reverts SQL Server loader',
      /by Bob Noyce.*PR #719; merged by Ada Lovelace.*belongs on another branch/s,
    ],
    ['Who should review changes under lib in QueryWeaver, and why', 'who_knows lib', '1. Ada Lovelace'],
    ['Who should review changes to the Gallery app', 'who_knows apps/gallery', '1. Sebastian Schmidt'],
    ['What happens if Sebastian Schmidt leaves', 'impact_of_leaving Sebastian Schmidt', 'nobody else has changed 1'],
    [
      'I want to change the vector index code under graph/src/index',
      /^who_knows graph\/src\/index\S* \| reverts .* \| decision_trail /,
      '1. Bob Noyce',
    ],
    ['What is the load-bearing code?', 'load_bearing', 'Signer.derive_key'],
    ['Which functions have no test?', 'untested', 'Signer.rotate'],
    ['is it safe to delete `log_in`', 'impact log_in', 'create_session'],
    ['where is derive key used?', 'callers derive_key', 'Signer.sign'],
    ['who calls sign in signer.py', 'callers sign, file lib/signer.py', 'log_in'],
    ['what calls signer.sign()', 'callers Signer.sign()', 'log_in'],
    ['what calls s.rotate', 'callers Signer.rotate', 'so this is about Signer.rotate'],
    ['what does log_in call', 'callees log_in', 'Signer.sign'],
    ['What handles POST /session?', 'node POST /session', 'create_session'],
    ['list the routes', 'routes', 'POST /session'],
    ['how is create_session connected to derive_key?', 'find_path from create_session, to derive_key', '3 steps'],
    ['what has Bob Noyce been working on?', 'recent by Bob Noyce', 'vector index'],
    ['what changed in lib in the last 2 weeks', 'recent lib, days 14', 'Nothing has happened'],
    ['show me the Signer class', 'node Signer', 'def rotate'],
    ['how are pictures shown?', 'explore how are pictures shown?', 'show_pictures'],
    ['who calls derive_kye', 'callers derive_kye', /Nearest: .*derive_key/],
    ['I am changing log_in. Which API routes may break?', 'impact log_in', 'POST /session'],
  ])('%s', async (text, route, answer) => {
    const turn = await chat(text);
    expect(turn.route).toEqual(typeof route === 'string' ? route : expect.stringMatching(route));
    expect(turn.answer).toMatch(answer);
  });

  test.each([
    ['Who calls this function?', 'callers derive_key', 'Signer.sign'],
    ['Which architectural layer does this file belong to?', 'overview in lib/signer.py', /^L0 lib/m],
    ['What high-level business feature does this module implement?', 'feature in lib/signer.py', 'Signed sessions'],
    ['Who owns this domain?', 'owners derive_key', 'Ada Lovelace'],
    ['which tests should I run?', 'tests derive_key', 'test_sign'],
    ['What about log_in?', 'node log_in', 'def log_in'],
    ['Who owns this repository?', 'owners', 'Bob Noyce'],
  ])('after one about derive_key: %s', async (text, route, answer) => {
    expect(await chat('Show derive_key', text)).toMatchObject({ route, answer: expect.stringMatching(answer) });
  });
});

test('a question that names nothing is asked back, and guesses nothing', async () => {
  expect(await chat('Who calls this function?')).toMatchObject({
    steps: [],
    answer: expect.stringMatching(/^Which symbol/),
  });
  expect(await chat('what breaks if I change the billing engine')).toMatchObject({
    steps: [],
    answer: expect.stringMatching(/^No code/),
  });
});

test.each([
  ['who calls `revert`', 'callers'],
  ['what does owners.ts import', 'callees'],
  ['what calls test_impact', 'callers'],
  ['Who should review this PR?', 'review'],
  ['what does my change touch?', 'review'],
  ['who reviews the most pull requests', 'top_reviewers'],
  ['which parts does only one person know?', 'bus_factor'],
  ['why do we have two routers?', 'decision_trail'],
  ['why does login fail with a wrong password?', undefined],
  ['what does this project do?', 'overview'],
  ['are there circular imports', 'overview'],
  ["where's Command.main get called from?", 'callers'],
  ['what other files do I need to update when I change types.py', 'co_changes'],
  ['which parts are poorly tested?', 'untested'],
  ['Remember that bug in the parser?', 'recall'],
  ['note: expected a string', undefined],
  ['who works together?', 'teams'],
  ['which files belong together', 'clusters'],
  ['where is the streaming feature implemented', 'feature'],
  ['do we have tests for the parser?', 'tests'],
  ["what isn't tested", 'untested'],
])('%s asks %s', (text, question) => {
  expect(clausesOf(text).map(({ rule }) => rule?.questions[0])).toEqual([question]);
});

test('every suggestion is answered with evidence', async () => {
  const { suggestions } = (await askGraph('suggestions')).data;
  expect(suggestions).toContain('What happens if Ada Lovelace leaves?');
  for (const text of suggestions) {
    const { route, evidence } = await chat(text);
    expect([text, route.startsWith('explore'), evidence.nodes.length > 0]).toEqual([text, false, true]);
  }
});

test('any text gets an answer', async () => {
  const words =
    'who calls what if I change leaves why , ? and the in `Signer` " ( [ * / .. \\ é __proto__ #1 tests from to'.split(
      ' ',
    );
  const texts = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 8 }).map((each) => each.join(' '));
  const isAnswered = async (text) => (await chat(text)).answer !== '';
  await fc.assert(fc.asyncProperty(texts, isAnswered), { numRuns: 30, seed: 9 });
});

test('a note is kept as it was typed, and comes up with its code', async () => {
  const kept = await chat('Remember that show_pictures is slow. Who calls it must cache!');
  expect(kept.steps).toEqual([
    { question: 'remember', input: { text: 'show_pictures is slow. Who calls it must cache!' } },
  ]);
  const { remembered, answer } = await chat('who owns apps/gallery/view.py');
  expect(remembered[0].text).toMatch(/^show_pictures is slow/);
  expect(answer).not.toMatch(/is slow/);
});
