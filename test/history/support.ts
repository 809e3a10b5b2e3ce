import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { EDGE_KINDS } from '../../src/graph/model.ts';
import { readHistory } from '../../src/ingest/git/read.ts';
import { ask } from '../../src/live/ask.ts';
import { SqliteStore } from '../../src/store/sqlite/store.ts';
import { tinyProject } from '../support/project.ts';

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'history-'));

export const ADA = 'Ada Lovelace <ada@example.com>';
export const BOB = 'Bob Noyce <7+bnoyce@users.noreply.github.com>';
export const CY = 'Cy Young <cy@example.com>';
export const BOT = 'dependabot[bot] <49699333+dependabot[bot]@users.noreply.github.com>';

/** Enough lines for git to recognise a file after a rename. */
export const prose = (seed, edit = '') =>
  `${Array.from({ length: 12 }, (_, at) => `# ${seed} line ${at}\n`).join('')}# ${edit}\n`;

/** A project whose commits are a day apart, unless `date` moves the clock. */
export function story() {
  const project = tinyProject();
  project.git('config', 'user.name', 'Cy Young');
  project.git('config', 'user.email', 'cy@example.com');
  let time = Date.UTC(2025, 0, 1);

  function commit(author, message, files = {}, date = undefined) {
    time = date ? Date.parse(date) : time + 86_400_000;
    project.write(files);
    return project.commit(message, { author, date: new Date(time).toISOString() });
  }

  /** Does `work` on a branch, and has `merger` merge that as a pull request. */
  function pull(number, title, merger, work) {
    project.git('checkout', '--quiet', '-b', `pull-${number}`);
    const result = work();
    project.git('checkout', '--quiet', 'main');
    project.git('merge', '--quiet', '--no-ff', '--no-commit', `pull-${number}`);
    return { result, merge: commit(merger, `Merge pull request #${number} from acme/pull-${number}\n\n${title}`) };
  }

  return { ...project, commit, pull, ask: (question, ...words) => ask({ question, words, folder: project.root }) };
}

/** A new store that holds the history of `root` alone. `update` reads it again. */
export async function historyOf(root) {
  const store = await SqliteStore.open(join(scratchFolder(), 'graph.db'));
  onTestFinished(() => store.close());
  const update = () => readHistory({ root, store });
  await update();
  return {
    store,
    update,
    everything: () => everythingIn(store),
    pairs: async (kind) => (await store.allEdges([kind])).map(({ from, to }) => `${from} > ${to}`),
    summary: async () => JSON.parse(await store.meta('history.summary')),
  };
}

export async function everythingIn(graph) {
  return {
    nodes: await graph.find({}),
    edges: await graph.allEdges(EDGE_KINDS),
    summary: await graph.meta('history.summary'),
  };
}
