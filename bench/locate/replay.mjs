// Replays a repository's fix commits: asks `explore` each message on the commit before it, beside plain BM25.
// usage: node bench/locate/replay.mjs FOLDER [--commits 100] [--last REF] [--verbose]
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ASIDE, fixTasks, git, SOURCE } from './fixes.mjs';
import { plainBm25 } from './plain-bm25.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    commits: { type: 'string', default: '100' },
    last: { type: 'string', default: 'HEAD' },
    verbose: { type: 'boolean' },
  },
});
const folder = resolve(positionals[0] ?? '.');
const program = resolve(import.meta.dirname, '../../dist/cli.js');
const scratch = mkdtempSync(join(tmpdir(), 'codelore-replay-'));
const tree = join(scratch, 'tree');

function codelore(args, input) {
  const env = { ...process.env, CODELORE_HOME: join(scratch, 'home'), CODELORE_NO_DAEMON: '1' };
  return execFileSync(process.execPath, [program, ...args], {
    cwd: tree,
    env,
    input,
    stdio: 'pipe',
    maxBuffer: 2 ** 28,
  });
}

function replay({ commit, parent, query, lines }) {
  git(tree, 'checkout', '--quiet', '--force', '--detach', parent);
  codelore(['index']);
  const { locations } = JSON.parse(codelore(['explore', '--json', '-'], query));
  const files = git(tree, 'ls-files')
    .split('\n')
    .filter((path) => SOURCE.test(path) && existsSync(join(tree, path)))
    .map((path) => [path, readFileSync(join(tree, path), 'utf8')]);
  const position = (paths) => [...new Set(paths)].findIndex((path) => path in lines) + 1;
  const isFix = ({ kind, path, line, endLine }) =>
    kind === 'Function' && lines[path]?.some((changed) => line <= changed && changed <= endLine);
  const plain = plainBm25(files, query);
  const result = {
    codelore: position(locations.map(({ path }) => path)),
    function: locations.findIndex(isFix) + 1,
    plainBm25: position(plain),
    plainBm25WithoutTests: position(plain.filter((path) => !ASIDE.test(path))),
  };
  if (values.verbose) console.error(commit.slice(0, 8), JSON.stringify(result), query.split('\n')[0]);
  return result;
}

try {
  // Objects are borrowed and no ref is copied, so that nothing after a task's commit can be seen.
  git(scratch, 'init', '--quiet', tree);
  const objects = git(folder, 'rev-parse', '--path-format=absolute', '--git-path', 'objects');
  writeFileSync(join(tree, '.git/objects/info/alternates'), objects);
  const results = fixTasks(folder, values.last, Number(values.commits)).map(replay);
  const within = (name, most) =>
    Math.round((100 * results.filter((result) => result[name] > 0 && result[name] <= most).length) / results.length);
  const figures = (name) => ({ fileAt1: within(name, 1), fileAt5: within(name, 5) });
  console.log(
    JSON.stringify({
      tasks: results.length,
      codelore: { ...figures('codelore'), functionAt10: within('function', 10) },
      plainBm25: figures('plainBm25'),
      plainBm25WithoutTests: figures('plainBm25WithoutTests'),
    }),
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
