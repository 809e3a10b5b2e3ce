// Replays the latest commits through the hook, each on the graph of its parent, and counts how many of the files that
// the note names as usual partners were really changed. `alone` makes each edit the first of a session. `inSession` makes
// a commit's edits in one session, in the order of their paths, so a partner that was edited earlier is no longer named.
// usage: node bench/live/after-edit.mjs FOLDER [--commits 300] [--last HEAD]
import { join } from 'node:path';
import { git, SOURCE } from '../locate/fixes.mjs';
import { asScratchUser, checkOut, commandLine } from './common.mjs';

const { folders, commits, last } = commandLine({ commits: 300, last: 'HEAD' });
const MOST_FILES = 20;

function latestCommits() {
  const log = git(
    folders[0],
    'log',
    '--no-merges',
    '--topo-order',
    `-${commits}`,
    '--name-status',
    '--format=%x01%P',
    last,
  );
  return log
    .split('\x01')
    .slice(1)
    .reverse()
    .flatMap((entry) => {
      const [parent, ...rows] = entry
        .trim()
        .split(/\n+/)
        .map((line) => line.split('\t'));
      const edits = rows.filter(([status, path]) => status === 'M' && SOURCE.test(path)).map(([, path]) => path);
      return edits.length > 0 && rows.length <= MOST_FILES ? { parent: parent[0], edits, changed: rows.flat() } : [];
    });
}

await asScratchUser(
  async ({ codelore, clone }) => {
    const cwd = clone(folders[0], last);
    const tallies = {
      alone: { edits: 0, notes: 0, named: 0, right: 0 },
      inSession: { edits: 0, notes: 0, named: 0, right: 0 },
    };
    for (const [at, { parent, edits, changed }] of latestCommits().entries()) {
      checkOut(cwd, parent);
      codelore(cwd, ['index']);
      for (const path of edits) {
        for (const [mode, tally] of Object.entries(tallies)) {
          const session_id = mode === 'alone' ? `${at} ${path}` : `${at}`;
          const tool_input = { file_path: join(cwd, path) };
          const event = { hook_event_name: 'PostToolUse', session_id, cwd, tool_name: 'Edit', tool_input };
          const output = codelore(cwd, ['hook'], JSON.stringify(event));
          const note = output ? JSON.parse(output).hookSpecificOutput.additionalContext : '';
          const named = [...note.matchAll(/^(.+) changed in \d+ of/gm)].map((match) => match[1]);
          tally.edits++;
          tally.notes += Math.sign(named.length);
          tally.named += named.length;
          tally.right += named.filter((other) => changed.includes(other)).length;
        }
      }
    }
    for (const tally of Object.values(tallies)) {
      tally.percentRight = Math.round((100 * tally.right) / tally.named);
      tally.percentSpoken = Math.round((100 * tally.notes) / tally.edits);
    }
    console.log(JSON.stringify(tallies));
  },
  { CODELORE_NO_DAEMON: '1', CODELORE_HOOK_DEADLINE_MS: '60000' },
);
