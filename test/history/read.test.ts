import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { tinyProject } from '../support/project.ts';
import { ADA, BOB, BOT, CY, historyOf, prose, scratchFolder, story } from './support.ts';

const touchers = async ({ store }, path) =>
  (await store.edges([path], 'in', ['TOUCHED'])).map(({ from }) => from.slice(7)).sort();

function cloneOf(source, ...flags) {
  const root = join(scratchFolder(), 'clone');
  source.git('config', 'uploadpack.allowFilter', 'true');
  source.git('clone', '--quiet', ...flags, `file://${source.root}`, root);
  return root;
}

function renamedTwice() {
  const repo = story();
  const hashes = [
    repo.commit(ADA, 'Add', { 'a.py': prose('a') }),
    repo.commit(ADA, 'Move and edit', { 'a.py': null, 'b.py': prose('a', 'edited') }),
    repo.commit(BOB, 'Move', { 'b.py': null, '-é dir/c.py': prose('a', 'edited') }),
  ];
  return { repo, hashes };
}

test('commits follow a file through renames, and a new file under an old name starts afresh', async () => {
  const { repo, hashes } = renamedTwice();
  const reuse = repo.commit(BOB, 'Another', { 'a.py': prose('other') });
  const history = await historyOf(repo.root);
  expect(await touchers(history, '-é dir/c.py')).toEqual(hashes.toSorted());
  expect(await touchers(history, 'a.py')).toEqual([reuse]);
  // Moving a file is no work on it.
  expect(await history.pairs('TOUCHES')).toEqual(['person:@bnoyce > a.py', 'person:ada@example.com > -é dir/c.py']);
  expect(await history.update()).toBe(false);
});

test('an edit on a branch that began before a rename belongs to the renamed file', async () => {
  const repo = story();
  repo.commit(ADA, 'Add', { 'a.py': prose('a') });
  repo.git('checkout', '--quiet', '-b', 'side');
  const edit = repo.commit(BOB, 'Edit', { 'a.py': prose('a', 'edited') });
  repo.git('checkout', '--quiet', 'main');
  repo.commit(ADA, 'Move', { 'a.py': null, 'b.py': prose('a') });
  repo.git('merge', '--quiet', '--no-edit', 'side');
  expect(await touchers(await historyOf(repo.root), 'b.py')).toContain(edit);
});

test('co-change leaves out bulk commits, reformatting and the commits that blame ignores', async () => {
  const repo = story();
  const both = (edit, ...paths) => Object.fromEntries(paths.map((path) => [path, prose(path, edit)]));
  const many = Array.from({ length: 60 }, (_, at) => `many/${at}.py`);
  for (const edit of ['1', '2']) {
    repo.commit(ADA, 'Work', both(edit, 'a.py', 'b.py'));
    repo.commit(BOB, 'Add licences', both(`bulk ${edit}`, 'a.py', 'c.py', ...many));
    repo.commit(BOB, 'Apply black', both(`black ${edit}`, 'a.py', 'c.py'));
    const ignored = repo.commit(BOB, 'Quotes', both(`quotes ${edit}`, 'a.py', 'c.py'));
    const file = join(repo.root, '.git-blame-ignore-revs');
    repo.write({ '.git-blame-ignore-revs': `${existsSync(file) ? readFileSync(file) : ''}${ignored}\n` });
    repo.commit(ADA, 'Alone', both(`alone ${edit}`, 'b.py'));
  }
  const { store } = await historyOf(repo.root);
  expect(await store.edges(['a.py', 'b.py'], 'out', ['CO_CHANGED'])).toMatchObject([
    { from: 'a.py', to: 'b.py', props: { commits: 2, weight: 1 } },
    { from: 'b.py', to: '.git-blame-ignore-revs' },
    { from: 'b.py', to: 'a.py', props: { commits: 2, weight: 0.5 } },
  ]);
});

test('pull requests come from merges and squashes, and releases from tags', async () => {
  const repo = story();
  const first = repo.commit(ADA, 'Start', { 'a.py': prose('a') });
  const { result: inner, merge } = repo.pull(4, 'Add b', CY, () => repo.commit(BOB, 'Add b', { 'b.py': prose('b') }));
  repo.git('tag', '--annotate', '--message', 'One', 'v1.0');
  const squash = repo.commit(ADA, 'Add c (#5)\n\nFixes #2', { 'c.py': prose('c') });
  repo.git('tag', 'v1.1');
  const { pairs } = await historyOf(repo.root);
  expect(await pairs('PART_OF')).toEqual(
    [`commit:${inner} > pr:4`, `commit:${merge} > pr:4`, `commit:${squash} > pr:5`].sort(),
  );
  expect(await pairs('MERGED')).toEqual(['person:cy@example.com > pr:4']);
  expect(await pairs('REVIEWED_FOR')).toEqual(['person:cy@example.com > person:@bnoyce']);
  expect(await pairs('RELEASED_IN')).toEqual([
    `commit:${first} > release:v1.0`,
    'pr:4 > release:v1.0',
    'pr:5 > release:v1.1',
  ]);
  expect(await pairs('CLOSES')).toEqual([`commit:${squash} > issue:2`]);
});

test('two pull requests under one number, from before and after a move, stay two', async () => {
  const repo = story();
  repo.git('remote', 'add', 'origin', 'https://github.com/acme/shop');
  repo.commit(ADA, 'Start', { 'a.py': prose('a') });
  const { merge } = repo.pull(4, 'Add b', CY, () => repo.commit(BOB, 'Add b', { 'b.py': prose('b') }));
  const revert = repo.commit(CY, 'Drop b\n\nReverts #4', { 'b.py': null });
  repo.git('branch', '--delete', 'pull-4');
  repo.pull(4, 'Add c', BOB, () => repo.commit(ADA, 'Add c', { 'c.py': prose('c') }));
  const followUp = repo.commit(ADA, 'Mend c (#4)', { 'c.py': prose('c', 'mended') });
  const { pairs } = await historyOf(repo.root);
  const earlier = `pr:4~${merge.slice(0, 7)}`;
  expect(await pairs('MERGED')).toEqual(['person:@bnoyce > pr:4', `person:cy@example.com > ${earlier}`]);
  expect(await pairs('REVERTS')).toEqual([`commit:${revert} > ${earlier}`]);
  expect(await pairs('PART_OF')).toContain(`commit:${followUp} > pr:4`);
  expect((await repo.ask('decision_trail', 'c.py')).text).toContain('/pull/4');
  expect((await repo.ask('decision_trail', 'b.py')).text).not.toContain('/pull/4');
});

test('a subject may say in passing which commits it reverts', async () => {
  const repo = story();
  const [a, b] = ['a', 'b'].map((name) => repo.commit(ADA, `Add ${name}`, { [`${name}.py`]: prose(name) }));
  repo.commit(BOB, `Mend a without reverting ${a}`, { 'a.py': prose('a', 'mended') });
  const revert = repo.commit(BOB, `Fix the hang by reverting ${a} and ${b}`, { 'a.py': null, 'b.py': null });
  const { pairs } = await historyOf(repo.root);
  expect(await pairs('REVERTS')).toEqual([a, b].map((hash) => `commit:${revert} > commit:${hash}`).sort());
});

test('after any series of commits, merges, rebases, resets and checkouts, the graph equals a fresh one', async () => {
  const name = fc.constantFrom('a.py', 'b.py', 'lib/c.py', 'lib/d.py');
  const operation = fc.record({
    type: fc.constantFrom(
      'edit',
      'edit',
      'edit',
      'rename',
      'delete',
      'branch',
      'merge',
      'rebase',
      'reset',
      'revert',
      'tag',
      'mailmap',
    ),
    paths: fc.tuple(name, name),
    author: fc.constantFrom(ADA, BOB, BOT, 'A. Lovelace <ada@old.example.com>'),
    branch: fc.constantFrom('main', 'side'),
  });
  const property = fc.asyncProperty(fc.array(operation, { minLength: 14, maxLength: 14 }), async (operations) => {
    const repo = story();
    repo.commit(ADA, 'Start', { 'a.py': prose('a'), 'lib/c.py': prose('c') });
    repo.git('branch', 'side');
    const history = await historyOf(repo.root);
    for (const [at, { type, paths, author, branch }] of operations.entries()) {
      const exists = existsSync(join(repo.root, paths[0]));
      const actions = {
        edit: () =>
          repo.commit(author, `Edit (#${at})`, Object.fromEntries(paths.map((path) => [path, prose(path, at)]))),
        rename: () =>
          exists &&
          repo.commit(author, 'Move', { [paths[0]]: null, [paths[1]]: readFileSync(join(repo.root, paths[0])) }),
        delete: () => repo.commit(author, 'Delete', { [paths[0]]: null }),
        branch: () => repo.git('checkout', '--quiet', '--force', branch),
        merge: () =>
          repo.git(
            'merge',
            '--quiet',
            '--no-ff',
            '--strategy=ours',
            '-m',
            `Merge pull request #${at} from x/y`,
            branch,
          ),
        rebase: () => repo.git('rebase', '--quiet', '--force-rebase', '--strategy=ours', '--empty=keep', branch),
        reset: () =>
          repo.git('reset', '--quiet', '--hard', repo.git('rev-list', '--max-count=3', 'HEAD').split('\n').at(-1)),
        revert: () => repo.commit(author, `Revert "Edit (#${at - 1})"\n\nIt broke.`),
        tag: () => repo.git('tag', '--force', `v${at % 2}`),
        mailmap: () => repo.commit(author, 'Map', { '.mailmap': at % 2 ? `${ADA} <ada@old.example.com>\n` : null }),
      };
      actions[type]();
      await history.update();
      if (at % 2 === 1) expect(await history.everything()).toEqual(await (await historyOf(repo.root)).everything());
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 5, endOnFailure: true });
});

test('a bare clone has the same history as its work tree, .mailmap and CODEOWNERS included', async () => {
  const { repo } = renamedTwice();
  repo.commit('Old Name <old@example.com>', 'Settle', {
    '.mailmap': `${ADA} <old@example.com>\n`,
    CODEOWNERS: '*.py @bnoyce\n',
  });
  const [bare, own] = [await historyOf(cloneOf(repo, '--bare')), await historyOf(repo.root)];
  expect(await bare.everything()).toEqual(await own.everything());
  expect(await bare.store.find({ kinds: ['Person'] })).toHaveLength(2);
  expect(await bare.pairs('OWNED_BY')).toContain('-é dir/c.py > person:@bnoyce');
});

test('a shallow clone says so, credits nobody with its oldest commit, and catches up when it is deepened', async () => {
  const { repo, hashes } = renamedTwice();
  const root = cloneOf(repo, '--depth=2');
  const history = await historyOf(root);
  expect((await history.summary()).gaps.join()).toContain('shallow');
  expect(await touchers(history, '-é dir/c.py')).toEqual([hashes[2]]);
  repo.git('-C', root, 'fetch', '--quiet', '--unshallow');
  await history.update();
  expect(await history.everything()).toEqual(await (await historyOf(repo.root)).everything());
});

test.each([
  ['blob:none', 2],
  ['blob:limit=10', 2],
  ['tree:0', 0],
])('a partial clone with %s is read without fetching', async (filter, touches) => {
  const root = cloneOf(renamedTwice().repo, '--bare', `--filter=${filter}`);
  const packs = () => readdirSync(join(root, 'objects/pack'));
  const before = packs();
  const history = await historyOf(root);
  expect((await history.store.counts()).Commit).toBe(3);
  expect(await touchers(history, '-é dir/c.py')).toHaveLength(touches);
  expect(packs()).toEqual(before);
});

test('without commits, a repository or git, the history is empty', async () => {
  const { repo } = renamedTwice();
  const emptied = await historyOf(repo.root);
  const others = [
    await historyOf(tinyProject().root),
    await historyOf(scratchFolder()),
    await historyOf(join(repo.root, '-é dir')),
  ];
  vi.stubEnv('PATH', scratchFolder());
  others.push(await historyOf(repo.root).finally(() => vi.unstubAllEnvs()));
  rmSync(join(repo.root, '.git'), { recursive: true });
  await emptied.update();
  for (const history of [emptied, ...others]) {
    expect(await history.everything()).toMatchObject({ nodes: [], edges: [] });
    expect((await history.summary()).gaps).toEqual(['There is no git history here.']);
  }
});

test("the user's settings for git, and odd messages, change nothing", async () => {
  const { repo } = renamedTwice();
  repo.commit(ADA, '\x01odd\r\n\r\nM\tfake.py\r\n', { '\x01odd\nname.py': prose('odd') });
  const plain = await (await historyOf(repo.root)).everything();
  const settings = {
    'diff.renames': 'copies',
    'log.showRoot': 'false',
    'log.diffMerges': 'm',
    'format.pretty': 'oneline',
    'log.decorate': 'full',
  };
  for (const setting of Object.entries(settings)) repo.git('config', ...setting);
  expect(await (await historyOf(repo.root)).everything()).toEqual(plain);
  expect(JSON.parse(plain.summary)).toMatchObject({ files: ['\x01odd\nname.py', '-é dir/c.py'], deleted: [] });
});

test("a remote's credentials are never stored", async () => {
  const { repo } = renamedTwice();
  repo.git('remote', 'add', 'origin', 'https://me:hunter2@git.example.test/acme/shop.git');
  const history = await historyOf(repo.root);
  expect((await history.summary()).repositories).toEqual([
    { name: 'acme/shop', scope: '', url: 'https://git.example.test/acme/shop' },
  ]);
  expect(JSON.stringify(await history.everything())).not.toContain('hunter2');
});

test('a commit is found before history was read, without the token in its subject', () => {
  const project = tinyProject({ 'a.py': 'x = 1\n' });
  project.commit(`token: use ghp_${'a1B2'.repeat(9)} (#12)`);
  expect(project.json('node', '#12').text).toContain('token: use [redacted]');
});
