import { join, posix, relative, sep } from 'node:path';
import type { TestName } from '../graph/coverage.ts';
import { UserError } from '../platform/errors.ts';
import { batches, foldersAbove, groupByFile, holdsAny, nearestWith, type Runner } from './runner.ts';

const POM = ['pom.xml'];
const GRADLE_BUILD = ['build.gradle', 'build.gradle.kts'];
const GRADLE_SETTINGS = ['settings.gradle', 'settings.gradle.kts'];

export const jvm: Runner = ({ root, tests }) =>
  groupByFile(tests, (path) => nearestWith(root, path, [...POM, ...GRADLE_BUILD])).flatMap(([module, group]) => {
    const path = group[0]?.path ?? '';
    const above = foldersAbove(root, path).filter((folder) => folder.length <= module.length);
    if (holdsAny(module, POM)) {
      // From the top of the reactor, so that the modules that this one needs are built from source too.
      const cwd = above.findLast((folder) => holdsAny(folder, POM)) ?? module;
      const only = cwd === module ? ['--non-recursive'] : [`--projects=${relative(cwd, module)}`, '--also-make'];
      return batches(group.map((test) => filterOf(test, '#'))).map((names) => ({
        command: [
          wrapperOr(cwd, 'mvnw', 'mvn'),
          ...only,
          'test',
          `-Dtest=${names.join(',')}`,
          '-Dsurefire.failIfNoSpecifiedTests=false',
        ],
        cwd,
      }));
    }
    if (!holdsAny(module, GRADLE_BUILD))
      throw new UserError(`cannot run ${path}: there is no pom.xml or build.gradle above it`);
    const cwd = above.find((folder) => holdsAny(folder, GRADLE_SETTINGS)) ?? module;
    const task = ['', ...relative(cwd, module).split(sep).filter(Boolean), 'test'].join(':');
    return batches(group.map((test) => `--tests=${filterOf(test, '.')}`)).map((filters) => ({
      command: [wrapperOr(cwd, 'gradlew', 'gradle'), task, ...filters],
      cwd,
    }));
  });

function wrapperOr(folder: string, wrapper: string, program: string): string {
  return holdsAny(folder, [wrapper]) ? join(folder, wrapper) : program;
}

/** Both tools take a class by its simple name. A nested class, or a name that they would read as a pattern, runs its file. */
function filterOf({ path, name }: TestName, separator: string): string {
  const plain = /^([\p{L}\p{N}_]+)\.([\p{L}\p{N}_]+)$/u.exec(name);
  // A parametrised test has its arguments after its name.
  return plain ? `${plain[1]}${separator}${plain[2]}*` : `${name.split('.')[0] || posix.parse(path).name}*`;
}
