import { dirname, join, posix, relative, sep } from 'node:path';
import { batches, escapeRegExp, groupByFile, nearestWith, type Runner } from './runner.ts';

export const go: Runner = ({ root, tests }) =>
  groupByFile(tests, (path) => nearestWith(root, path, ['go.mod'])).flatMap(([cwd, group]) => {
    const packageOf = ({ path }: { path: string }): string =>
      `./${relative(cwd, dirname(join(root, path))).replaceAll(sep, posix.sep)}`;
    // A method of a suite is run by some other test function of its package.
    const whole = new Set(group.filter(({ name }) => name === '' || name.includes('.')).map(packageOf));
    const named = group.filter((test) => !whole.has(packageOf(test)));
    const filters = batches(named.map(({ name }) => escapeRegExp(name))).map((names) => `-run=^(${names.join('|')})$`);
    return [
      ...filters.flatMap((filter) => batches(named.map(packageOf)).map((packages) => [filter, ...packages])),
      ...batches([...whole]),
    ].map((args) => ({ command: ['go', 'test', ...args], cwd }));
  });
