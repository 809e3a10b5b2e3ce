import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { type TestName, TITLE_SEPARATOR } from '../graph/coverage.ts';
import { UserError } from '../platform/errors.ts';
import { readSmallFile } from '../platform/files.ts';
import { batches, escapeRegExp, foldersAbove, groupByFile, LONGEST_LIST, nearestWith, type Runner } from './runner.ts';

interface Tool {
  program: string;
  /** Its config file, and how a `package.json` names it. */
  config: RegExp;
  mention: RegExp;
  options: string[];
}

const TOOLS: Record<string, Tool> = {
  vitest: {
    program: 'vitest.mjs',
    config: /^vitest\.(config|workspace)\./,
    mention: /["\s]vitest["\s]/,
    options: ['run'],
  },
  jest: { program: 'bin/jest.js', config: /^jest\.config\./, mention: /["\s]jest["\s]/, options: ['--runTestsByPath'] },
};

export const javascript: Runner = ({ root, tests }) =>
  groupByFile(tests, (path) => requireTool(root, path).join('\0')).flatMap(([key, group]) => {
    const [name = '', cwd = root] = key.split('\0');
    const filesOf = (some: readonly TestName[]): string[][] => batches(some.map(({ path }) => join(root, path)));
    const tool = TOOLS[name];
    // Node's own runner matches no name that has its suite in it.
    if (!tool) return filesOf(group).map((files) => ({ command: [process.execPath, '--test', ...files], cwd }));

    const whole = new Set(group.filter((test) => patternOf(test) === undefined).map(({ path }) => path));
    const named = group.filter(({ path }) => !whole.has(path));
    const filter = `--testNamePattern=${named.map(patternOf).join('|')}`;
    const argumentLists =
      Buffer.byteLength(filter) > LONGEST_LIST
        ? filesOf(group)
        : [
            ...filesOf(named).map((files) => [filter, ...files]),
            ...filesOf(group.filter(({ path }) => whole.has(path))),
          ];
    const start = [process.execPath, programOf(name, tool, cwd), ...tool.options, '--passWithNoTests'];
    return argumentLists.map((args) => ({ command: [...start, ...args], cwd }));
  });

function requireTool(root: string, path: string): [string, string] {
  const tool = toolFor(root, path);
  if (!tool) throw new UserError(`cannot run ${path}: no package.json above it names Vitest or Jest`);
  return tool;
}

/** Vitest and Jest pass over the files of these runners, which would then seem to be green. */
const OF_ANOTHER_RUNNER = /\b(from|require\()\s*['"]@playwright\/test['"]|\bcy\.visit\(/;

/** The runner of a test file, and the folder whose settings it takes. */
export function toolFor(root: string, path: string): [string, string] | undefined {
  const text = readSmallFile(join(root, path)) ?? '';
  if (/['"]node:test['"]/.test(text)) return ['node', nearestWith(root, path, ['package.json'])];
  if (OF_ANOTHER_RUNNER.test(text)) return undefined;
  for (const folder of foldersAbove(root, path)) {
    const names = readdirSync(folder);
    const manifest = readSmallFile(join(folder, 'package.json')) ?? '';
    const script = /"test"\s*:\s*(".*")/.exec(manifest)?.[1] ?? '';
    const tools = Object.entries(TOOLS);
    const [name] =
      tools.find(([, { mention }]) => mention.test(script)) ??
      tools.find(([, { config }]) => names.some((each) => config.test(each))) ??
      tools.find(([, { mention }]) => mention.test(manifest)) ??
      [];
    if (name) return [name, folder];
  }
  return undefined;
}

function programOf(name: string, { program }: Tool, folder: string): string {
  const places = createRequire(join(folder, 'package.json')).resolve.paths(name) ?? [];
  const found = places.map((place) => join(place, name, program)).find((file) => existsSync(file));
  if (!found) throw new UserError(`cannot run ${name}: it is not installed for ${folder}`);
  return found;
}

/** A title with a placeholder or an expression in it is known only when it runs, and so has no pattern. */
function patternOf({ name }: TestName): string | undefined {
  if (name === '' || /[%$`\0\n…]/.test(name)) return undefined;
  // Runners differ in how they join titles, and a helper may add suites of its own between them.
  return `${name.split(TITLE_SEPARATOR).map(escapeRegExp).join('.*')}$`;
}
