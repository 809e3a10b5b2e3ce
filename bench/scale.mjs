// Indexes ever more copies of a repository's source, no two files alike, to show what grows faster than the input.
import { appendFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { codelore, DEFINE, folderArgument, git, scratch } from './runs.mjs';

const folder = folderArgument('bench/scale.mjs REPOSITORY [COPIES...]');
const sizes = process.argv.length > 3 ? process.argv.slice(3).map(Number) : [1, 10];
const patterns = [
  ...Object.keys(DEFINE).map((extension) => `*${extension}`),
  '*go.mod',
  '*package.json',
  '*tsconfig*.json',
];
const files = git(folder, 'ls-files', '-z', ...patterns)
  .split('\0')
  .filter((path) => statSync(join(folder, path), { throwIfNoEntry: false })?.isFile())
  .map((path) => [path, readFileSync(join(folder, path), 'utf8')]);
const sources = files.filter(([path]) => DEFINE[extname(path)]);
const lines = sources.reduce((sum, [, text]) => sum + text.split('\n').length, 0);
// Each copy imports itself, under a name of its own, as the repository imports itself under its name.
const ownName = new RegExp(`\\b${basename(folder).match(/\w+$/)}\\b`, 'g');
const renamed = (text, copy) => text.replace(ownName, `$&${copy}`);

function writeCopy(root, copy) {
  for (const [at, [path, text]] of files.entries()) {
    const file = join(root, `copy${copy}`, renamed(path, copy));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${renamed(text, copy)}\n${DEFINE[extname(path)]?.(`only${copy}x${at}`) ?? ''}\n`);
  }
}

for (const copies of sizes) {
  const root = join(scratch, `times-${copies}`);
  for (let copy = 0; copy < copies; copy++) writeCopy(root, copy);
  git(root, 'init', '--quiet');
  const build = codelore(root, 'index', '--no-history').cost;
  const indexMegabytes = statSync(join(root, '.codelore/graph.db')).size >> 20;
  const [path] = sources[sources.length >> 1];
  appendFileSync(join(root, 'copy0', renamed(path, 0)), `${DEFINE[extname(path)]('justAdded')}\n`);
  const edit = codelore(root, 'index', '--no-history').cost;
  const question = codelore(root, 'node', 'justAdded').cost;
  console.log(
    JSON.stringify({ files: copies * sources.length, lines: copies * lines, indexMegabytes, build, edit, question }),
  );
}
