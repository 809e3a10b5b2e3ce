// The small programs in probes/ run inside a test runner. They are switched on through the environment alone, so that they
// work under any wrapper and change no file of the project.
import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROBES = fileURLToPath(new URL('probes', import.meta.url));

/** Runs `work` with a scratch folder that holds the probes. Runners write caches beside them, and ours may be read-only. */
export async function withProbes<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'codelore-')));
  // For a test that runs in a DOM, Vite serves no file outside the project, but leaves installed ones to Node.
  const folder = join(scratch, 'node_modules', 'probes');
  try {
    cpSync(PROBES, folder, { recursive: true });
    return await work(folder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export function pythonPathWith(folder: string, own = process.env.PYTHONPATH): string {
  return [own, folder].filter(Boolean).join(delimiter);
}

/** Switches on the probes for pytest, Vitest and Jest, which report to `out`. */
export function probeEnvironment(folder: string, root: string, out: string): Record<string, string> {
  const { NODE_OPTIONS = '', PYTEST_ADDOPTS = '' } = process.env;
  return {
    CODELORE_PROBE_ROOT: root,
    CODELORE_PROBE_OUT: out,
    CODELORE_NODE_CLAIM: '',
    CODELORE_PYTEST_CLAIM: '',
    NODE_OPTIONS: `${NODE_OPTIONS} --require ${JSON.stringify(join(folder, 'preload.cjs'))}`,
    PYTEST_ADDOPTS: `${PYTEST_ADDOPTS} -p codelore_record`,
    PYTHONPATH: pythonPathWith(folder),
    // The default core from Python 3.14 on sees each line only once, and so loses which test ran it.
    COVERAGE_CORE: 'ctrace',
  };
}
