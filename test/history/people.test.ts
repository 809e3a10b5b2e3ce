import { expect, test } from 'vitest';
import { pullClaim, revertClaim } from '../../src/ingest/git/messages.ts';
import { parseRemote } from '../../src/ingest/git/remote.ts';
import { rosterOf } from '../../src/ingest/git/roster.ts';

function peopleOf(...authors) {
  const commits = authors.map((author) => ({ author }));
  return rosterOf([{ ancestry: { commits }, mailmap: new Map() }]).people;
}

test.each([
  ['an email in any case', 'Ada <ada@example.com>', 'A. L. <ADA@example.com>'],
  ['a full name, with or without accents', 'José Núñez <a@example.com>', 'jose nunez <b@example.com>'],
  ['both forms of a noreply address', 'Ada <12+ada@users.noreply.github.com>', 'AL <ada@users.noreply.github.com>'],
  ['an account that was renamed', 'Ada <12+ada@users.noreply.github.com>', 'AL <12+countess@users.noreply.github.com>'],
  ['a login that is their full name', 'Ada Lovelace <a@example.com>', 'AL <12+AdaLovelace@users.noreply.github.com>'],
  ['a handle used as a name', 'ada135 <a@example.com>', 'Ada L <12+ada135@users.noreply.github.com>'],
  [
    'a mailbox that is their login',
    'Ada Lovelace <alovelace@example.com>',
    'AL <12+alovelace@users.noreply.github.com>',
  ],
])('one person: %s', (_, ...authors) => expect(peopleOf(...authors)).toHaveLength(1));

test.each([
  ['a first name', 'David <a@example.com>', 'David <b@example.com>'],
  ['a default address', 'Ada <root@localhost>', 'Bob <root@localhost>'],
  ['a default name', 'Your Name <a@example.com>', 'Your Name <b@example.com>'],
  ['a name, with two accounts', 'Li Wei <1+li@users.noreply.github.com>', 'Li Wei <2+wei@users.noreply.github.com>'],
  ["a keeper's address, with their bot", 'Ada Lovelace <ada@example.com>', 'Release Bot <ada@example.com>'],
])('two people who share %s', (_, ...authors) => {
  expect(new Set(peopleOf(...authors).map(({ id }) => id)).size).toBe(2);
});

test("a login that is once written with somebody else's number stays its own person", () => {
  const [ada, bob] = ['Ada <1+ada@users.noreply.github.com>', 'Bob <2+bob@users.noreply.github.com>'];
  const people = peopleOf(ada, ada, bob, 'Ada <2+ada@users.noreply.github.com>');
  expect(people.map(({ id }) => id).sort()).toEqual(['person:@ada', 'person:@bob']);
});

test("a reason that carries on git's sentence stands by itself", () => {
  expect(revertClaim('Undo', 'This reverts commit 5bc22189, which broke uploads.').reason).toBe('It broke uploads.');
});

test.each([
  ['renovate[bot] <29139614+renovate[bot]@users.noreply.github.com>', true],
  ['GitHub Action <action@github.com>', true],
  ['Copilot <198982749+Copilot@users.noreply.github.com>', true],
  ['Claude <noreply@anthropic.com>', true],
  ['semantic-release-bot <release@example.com>', true],
  ['Claude Shannon <claude@example.com>', undefined],
  ['Ann Talbot <talbot@example.com>', undefined],
])('whether %s is a bot', (author, bot) => expect(peopleOf(author)[0].props.bot).toBe(bot));

test.each([
  [
    'Revert "Add x"',
    'This reverts commit abc1234def.\n\nIt broke the build.\n\nSigned-off-by: A <a@b>',
    { hashes: ['abc1234def'], title: 'Add x', reason: 'It broke the build.' },
  ],
  [
    'Revert "Merge x"',
    'This reverts commit abc1234, reversing\nchanges made to 9999999.',
    { hashes: ['abc1234'], reason: '' },
  ],
  ['Undo the cache (#9)', 'Reverts acme/shop#7\n\nToo slow.', { pulls: [7], reason: 'Too slow.' }],
  ['revert: 1a2b3c4d (#9)', '', { hashes: ['1a2b3c4d'], pulls: [] }],
  ['Revert the bump', 'Reverts other/library#7', { pulls: [] }],
])('the revert in %s', (title, body, claim) => expect(revertClaim(title, body, 'acme/shop')).toMatchObject(claim));

test('talk of reverting is no revert, and a mentioned number no pull request', () => {
  expect(revertClaim('Add a button to revert changes', 'It reverts the form.')).toBeUndefined();
  expect(pullClaim('Fix #12 at last', '', false)).toBeUndefined();
  expect(pullClaim("Merge branch 'x' into 'main'", 'Add x\n\nSee merge request acme/shop!31', true)).toEqual({
    number: 31,
    title: 'Add x',
  });
});

test.each([
  ['git@git.example.test:acme/shop.git', 'https://git.example.test/acme/shop'],
  ['ssh://git@git.example.test:2222/acme/shop/', 'https://git.example.test/acme/shop'],
  ['/home/ada/shop', undefined],
  ['C:/code/acme/shop', undefined],
])('the page of the remote %s', (address, url) => expect(parseRemote(address)?.url).toBe(url));
