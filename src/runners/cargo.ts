import { batches, groupByFile, nearestWith, type Runner } from './runner.ts';

/** Examples in doc comments are tests that the graph does not know. Only their names, such as `a.rs - f (line 3)`, hold this. */
const DOC_TESTS = '(line';

/** Cargo runs every test whose path contains a filter, so a function's own name is enough, whatever module it is in. */
export const cargo: Runner = ({ root, tests, passed }) =>
  groupByFile(tests, (path) => nearestWith(root, path, ['Cargo.toml'])).flatMap(([cwd, group]) => {
    const names = group.map(({ name }) => name.split('.').at(-1) ?? '');
    const hasRunDocs = passed.some(({ path }) => nearestWith(root, path, ['Cargo.toml']) === cwd);
    const filterLists = names.includes('') ? [[]] : batches(hasRunDocs ? names : [...names, DOC_TESTS]);
    return filterLists.map((filters) => ({ command: ['cargo', 'test', '--', ...filters], cwd }));
  });
