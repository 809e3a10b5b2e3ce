import { batches, groupByFile, nearestWith, type Runner } from './runner.ts';

/** Cargo runs every test whose path contains a filter, so a function's own name is enough, whatever module it is in. */
export const cargo: Runner = ({ root, tests }) =>
  groupByFile(tests, (path) => nearestWith(root, path, ['Cargo.toml'])).flatMap(([cwd, group]) => {
    const names = group.map(({ name }) => name.split('.').at(-1) ?? '');
    const filterLists = names.includes('') ? [[]] : batches(names);
    return filterLists.map((filters) => ({ command: ['cargo', 'test', '--', ...filters], cwd }));
  });
