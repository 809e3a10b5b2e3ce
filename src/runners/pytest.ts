import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import type { TestName } from '../graph/coverage.ts';
import { pythonPathWith } from '../ingest/coverage/probes.ts';
import type { Interpreter } from '../ingest/coverage/reports.ts';
import { writeAtomically } from '../platform/atomic.ts';
import { readSmallFile } from '../platform/files.ts';
import { folderKey, lastingFolder } from '../platform/paths.ts';
import { batches, foldersAbove, groupByFile, nearestWith, type Runner } from './runner.ts';

const CONFIGS = ['pytest.toml', 'pytest.ini', '.pytest.ini', 'pyproject.toml', 'tox.ini', 'setup.cfg', 'setup.py'];
const NO_TESTS_COLLECTED = 5;

export const pytest: Runner = ({ root, scratch, tests, passed }) =>
  groupByFile(tests, (path) => nearestWith(root, path, CONFIGS)).flatMap(([cwd, group]) => {
    const pairs = (names: readonly TestName[]): string[][] => names.map(({ path, name }) => [join(root, path), name]);
    const picks = join(mkdtempSync(join(scratch, 'pytest-')), 'picks.json');
    writeFileSync(picks, JSON.stringify({ run: pairs(group), skip: pairs(passed) }));
    const { python, pythonPath } = interpreterFor(root, group[0]?.path ?? '');
    return batches(group.map(({ path }) => join(root, path))).map((files) => ({
      command: [python, '-m', 'pytest', '-p', 'codelore_pick', `--codelore-picks=${picks}`, ...files],
      cwd,
      env: { PYTHONPATH: pythonPathWith(scratch, process.env.PYTHONPATH || pythonPath) },
      nothingToRun: NO_TESTS_COLLECTED,
    }));
  });

/** The active virtual environment, else the nearest one, else the Python that recorded here, else the one on PATH. */
function interpreterFor(root: string, path: string): Interpreter {
  const [recorded = '', pythonPath = ''] = readSmallFile(interpreterFile(root))?.split('\n') ?? [];
  const local = foldersAbove(root, path).flatMap((folder) => [join(folder, '.venv'), join(folder, 'venv')]);
  const program = process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python';
  const pythons = [process.env.VIRTUAL_ENV ?? [], local].flat().map((folder) => join(folder, program));
  const python = [...pythons, recorded].find((each) => existsSync(each));
  return { python: python ?? (process.platform === 'win32' ? 'python' : 'python3'), pythonPath };
}

/** Each work tree has its own, because an editable install points into one of them. */
function interpreterFile(root: string): string {
  return join(lastingFolder(root), `python-${folderKey(root)}.txt`);
}

/** `probes` is the folder that recording added to the path. */
export function rememberInterpreter(root: string, { python, pythonPath }: Interpreter, probes: string): void {
  const own = pythonPath.split(delimiter).filter((folder) => folder && folder !== probes);
  writeAtomically(interpreterFile(root), `${python}\n${own.map((folder) => resolve(folder)).join(delimiter)}\n`);
}
