import { beforeAll, describe, expect, test } from 'vitest';
import { tinyProject } from '../support/project.ts';
import { ADA, BOB, BOT, CY, prose, story } from './support.ts';

const OLD = 'Olga Early <olga@example.com>';
const code = (load, save) => `def load():\n    return ${load}\n\n\n\n\n\n\ndef save():\n    return load() + ${save}\n`;
const names = (people) => people.map(({ name }) => name);

describe('a small project with a past', () => {
  const repo = story();
  const at = {};
  const short = (name) => at[name].slice(0, 8);

  beforeAll(() => {
    repo.git('remote', 'add', 'origin', 'https://git.example.test/acme/shop.git');
    at.start = repo.commit(OLD, 'Start the store', { 'lib/store.py': code(0, 0) }, '2019-01-01');
    for (const turn of [1, 2, 3, 4, 5]) repo.commit(OLD, 'Tune the store', { 'lib/store.py': code(turn, turn) });
    repo.commit(ADA, 'Load lazily', { 'lib/store.py': code(10, 5), 'lib/only.py': prose('only') }, '2025-01-01');
    for (const turn of [11, 12])
      at.load = repo.commit(ADA, 'Load in batches\n\nOne query a row was too slow.', { 'lib/store.py': code(turn, 5) });
    at.save = repo.pull(3, 'Retry saves', CY, () =>
      repo.commit(BOB, `Retry saves on deadlock\n\nCo-authored-by: ${BOT}`, { 'lib/store.py': code(12, 6) }),
    ).result;
    for (const turn of [1, 2, 3, 4]) repo.commit(BOT, 'Bump', { 'lib/pins.txt': `${turn}\n` });
    repo.commit(CY, 'Run black', { 'lib/store.py': `${code(12, 6)}\n` });
    at.docs = repo.commit(BOB, 'Document the SQL Server loader', { 'docs/sql-server.md': '# SQL Server loader\n' });
    at.revert = repo.pull(719, 'Revert the loader docs', CY, () =>
      repo.commit(
        ADA,
        `Revert "Document the SQL Server loader"\n\nThis reverts commit ${at.docs}.\n\nIt belongs on the SQL Server branch, and breaks spellcheck here.`,
        { 'docs/sql-server.md': null },
      ),
    ).result;
    repo.git('tag', 'v2.0');
    repo.commit(BOB, 'Record decisions', {
      'docs/adr/001-batches.md':
        '# Load in batches\n\nStatus: accepted\n\nWe chose to keep `load()` in [the store](../../lib/store.py).\n',
      '.github/CODEOWNERS': '\ufeff* @acme/everyone\r\n/lib/ olga@example.com # since the start\r\ndocs/* @bnoyce\r\n',
    });
  });

  test('who_knows prefers recent work, marks who has gone quiet, and never names a bot', async () => {
    const answer = await repo.ask('who_knows', 'lib');
    expect(names(answer.data.people)).toEqual(['Ada Lovelace', 'Bob Noyce', 'Cy Young', 'Olga Early']);
    expect(answer.text).toContain('not counted: 4 by bots, 1 bulk');
    expect(answer.text).toContain(short('load'));
    expect(answer.text).toContain('Olga Early (quiet since 2019-01-06)');
    // Only a known login is a mention.
    expect(answer.text.match(/@\S+/g)).toEqual(['@bnoyce:']);
    expect(answer.data.people[2]).toMatchObject({ commits: 0, reviews: 1, reviewed: ['#3'] });
    expect(JSON.stringify(answer)).not.toMatch(/dependabot/);
    expect((await repo.ask('who_knows', 'lib/pins.txt')).text).toBe('Only bots have changed lib/pins.txt.');
  });

  test('a symbol has its own history, even in a file with uncommitted lines', async () => {
    repo.write({ 'lib/store.py': `${'# new\n'.repeat(8)}${code(12, 6)}\n` });
    expect((await repo.ask('who_knows', 'save')).data.people[0]).toMatchObject({
      name: 'Bob Noyce',
      hashes: [short('save')],
    });
    expect((await repo.ask('who_knows', 'load')).data.people[0]).toMatchObject({ name: 'Ada Lovelace', commits: 3 });
    repo.git('checkout', '--', 'lib/store.py');
  });

  test('a topic is found in messages, and an unknown one gives one line', async () => {
    expect((await repo.ask('who_knows', 'deadlock', 'retries')).data.people[0].name).toBe('Bob Noyce');
    expect((await repo.ask('who_knows', 'quantum')).text).toBe('No commit is about "quantum".');
    expect((await repo.ask('who_knows', 'lib/gone.py')).text).toBe('No commit is about lib/gone.py.');
  });

  test.each(['docs/sql-server.md', 'SQL Server loader documentation', '#719'])(
    'why %s was rolled back: file, commit, revert, pull request, author, merger and reason',
    async (subject) => {
      const { text, evidence } = await repo.ask('decision_trail', subject);
      expect(text.split('\n').slice(1, 6)).toEqual([
        `2025-01-12 ${short('revert')} reverted ${short('docs')} by Ada Lovelace; PR #719; merged by Cy Young; in v2.0`,
        `  Undid: 2025-01-11 ${short('docs')} Bob Noyce @bnoyce: Document the SQL Server loader`,
        '  Reason: It belongs on the SQL Server branch, and breaks spellcheck here.',
        '  Files: docs/sql-server.md',
        '  https://git.example.test/acme/shop/pull/719',
      ]);
      expect(evidence.edges.map(({ kind }) => kind)).toEqual(
        expect.arrayContaining(['TOUCHED', 'REVERTS', 'PART_OF', 'AUTHORED', 'MERGED']),
      );
    },
  );

  test('decision_trail gives the decision record, the explained commits and the origin', async () => {
    const { text } = await repo.ask('decision_trail', 'load');
    expect(text).toContain('docs/adr/001-batches.md:5 Load in batches (decision record, accepted)');
    expect(text).toContain('One query a row was too slow.');
    expect(text).toContain(`${short('start')} Olga Early: Start the store; the first`);
    expect(text).not.toContain(short('save'));
  });

  test('reverts keeps to its topic', async () => {
    expect((await repo.ask('reverts')).data.revertCount).toBe(1);
    expect((await repo.ask('reverts', 'lib')).text).toBe('No revert of lib is recorded.');
  });

  test('owners sets the declared beside the actual, and keeps the earlier ones', async () => {
    const { data, text, evidence } = await repo.ask('owners', 'lib');
    expect(text).toContain('.github/CODEOWNERS:2 olga@example.com (3 files; quiet since 2019-01-06)');
    expect(data.actual[0].name).toBe('Ada Lovelace');
    expect(names(data.tenures)).toEqual(['Ada Lovelace', 'Olga Early']);
    expect(evidence.edges.map(({ kind }) => kind)).toContain('SUPERSEDES');
    // `docs/*` does not reach into docs/adr.
    expect((await repo.ask('owners', 'docs')).data.declared).toMatchObject([{ handle: '@acme/everyone' }]);
  });

  test('top_reviewers counts merges of the work of others', async () => {
    expect((await repo.ask('top_reviewers')).data.people).toMatchObject([
      { name: 'Cy Young', reviews: 2, authors: 2, standing: 1 },
    ]);
    expect((await repo.ask('top_reviewers', 'lib')).data.people).toMatchObject([
      { name: 'Cy Young', reviewed: ['#3'] },
    ]);
  });

  test('recent folds commits into their pull requests, and keeps to a path or person', async () => {
    const refs = async (...words) => (await repo.ask('recent', ...words)).data.events.map(({ ref }) => ref);
    expect((await refs('--limit', '4')).slice(1)).toEqual(['#719', 'v2.0', short('docs')]);
    expect(await refs('lib', '--by', 'bnoyce')).toEqual([short('save')]);
    expect(await refs('--days', '1')).toEqual([]);
  });

  test('find_path joins people, commits and code', async () => {
    const steps = async (...ends) =>
      (await repo.ask('find_path', ...ends)).data.steps.map(({ relation, id }) => `${relation ?? ''} ${id}`.trim());
    expect(await steps('save', 'load')).toEqual(['lib/store.py::save', 'calls lib/store.py::load']);
    expect(await steps('Cy Young', short('revert'))).toEqual([
      'person:cy@example.com',
      'merged pr:719',
      `includes commit:${at.revert}`,
    ]);
    await expect(steps('save')).rejects.toThrow('needs two ends');
  });

  test('impact_of_leaving names the sole files and an active successor', async () => {
    const { data } = await repo.ask('impact_of_leaving', 'lovelace');
    expect(data.folders).toMatchObject([
      { folder: 'lib', soleFiles: ['lib/only.py'], successor: { name: 'Bob Noyce', hash: short('save') } },
    ]);
    await expect(repo.ask('impact_of_leaving', 'Ada Lovelase')).rejects.toThrow(/Nobody called.*Ada Lovelace/);
  });

  test('bus_factor counts neither bots nor those who have left', async () => {
    const { overall } = (await repo.ask('bus_factor', 'lib')).data;
    expect(overall).toMatchObject({ busFactor: 1, people: [{ name: 'Ada Lovelace' }], files: 2 });
  });

  test('search and node cover commits, pull requests, people and docs', async () => {
    expect((await repo.ask('search', 'deadlock')).text).toContain(at.save.slice(0, 7));
    expect((await repo.ask('search', 'batches', '--kind', 'doc')).text).toContain('docs/adr/001-batches.md');
    expect((await repo.ask('node', '#719')).text).toMatch(/Merged by: .*Cy Young/);
    expect((await repo.ask('node', short('revert'))).text).toMatch(/Reverts: /);
    expect((await repo.ask('node', at.revert)).text).toMatch(/breaks spellcheck/);
    expect((await repo.ask('node', 'Bob Noyce')).text).toContain('lib/store.py');
  });

  test('a doc is linked to the code as it is now', async () => {
    repo.write({ 'docs/new.md': '# Saving\n\n`save()` retries.\n```\n`load()`\n```\n' });
    const pages = async (symbol) => (await repo.ask('decision_trail', symbol)).data.docs.map(({ path }) => path);
    expect(await pages('save')).toContain('docs/new.md');
    expect(await pages('load')).not.toContain('docs/new.md');
    repo.write({ 'docs/new.md': null });
    expect(await pages('save')).not.toContain('docs/new.md');
  });
});

test('teams are the people who work in the same folders', async () => {
  const repo = story();
  const people = { 'Ada A': 'api', 'Bob B': 'api', 'Cy C': 'web', 'Di D': 'web', 'Release Bot': 'web' };
  for (const turn of [1, 2, 3]) {
    for (const [name, folder] of Object.entries(people))
      repo.commit(`${name} <${name[0]}@example.com>`, 'Work', { [`${folder}/a.txt`]: name + turn });
  }
  const { teams } = (await repo.ask('teams')).data;
  expect(teams.map(({ areas, members }) => `${areas}: ${names(members)}`).sort()).toEqual([
    'api: Ada A,Bob B',
    'web: Cy C,Di D',
  ]);
});

test('with no history, each question says so in one line', async () => {
  const { root } = tinyProject({ 'a.py': 'def a(): pass\n' }, { git: false });
  const { ask } = await import('../../src/live/ask.ts');
  for (const line of [
    'who_knows a',
    'owners',
    'decision_trail a.py',
    'reverts',
    'recent',
    'top_reviewers',
    'teams',
    'bus_factor',
  ]) {
    const [question, ...words] = line.split(' ');
    expect((await ask({ question, words, folder: root })).text).toMatch(/^[^\n]*There is no git history here\.[^\n]*$/);
  }
});
