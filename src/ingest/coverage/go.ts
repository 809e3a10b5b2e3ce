import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../platform/errors.ts';
import { addHits, type MeasuredTest, type Measurement, type Stretch } from './measurement.ts';
import { PROBES } from './probes.ts';

/** Undefined where Go is not installed, or fails. */
function askGo(cwd: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync('go', args, { cwd, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/** Instruments the Go modules at `cwd`, if there are any, and returns the environment that makes `go test` use that. */
export function goEnvironment(cwd: string, out: string): Record<string, string> {
  const listing = askGo(cwd, 'list', '-m', '-f', '{{if .Dir}}{{.Path}} {{.Dir}}{{end}}');
  const modules = [...(listing ?? '').matchAll(/^(\S+) (.+)/gm)];
  const [first] = modules;
  if (!first) return {};
  const args = [
    'run',
    'go_instrument.go',
    out,
    'go_counters.go',
    first[1] ?? '',
    ...modules.map((each) => each[2] ?? ''),
  ];
  // Built for this machine, apart from any module, and always in one place, so that Go finds it in its cache.
  const env = { ...process.env, GO111MODULE: 'off', GOFLAGS: '', GOOS: '', GOARCH: '' };
  const { status, stderr } = spawnSync('go', args, { cwd: PROBES, env, encoding: 'utf8' });
  if (status !== 0) throw new UserError(`cannot prepare Go's tests for recording: ${stderr.trim().split('\n').at(-1)}`);
  // Vet cannot enter the counters' folder, which is only in the overlay. A cached result would record nothing.
  return { GOFLAGS: `${askGo(cwd, 'env', 'GOFLAGS') ?? ''} '-overlay=${join(out, 'overlay.json')}' -vet=off -count=1` };
}

interface Statements {
  files: string[];
  /** Each one's file, first line and last line. */
  statements: [number, number, number][];
}

/** Adds what each test process noted in `out`: first its start-up, then a line for each test. */
export function readGoHits(out: string, measurement: Measurement, pathOf: (file: string) => string): void {
  if (!existsSync(join(out, 'statements.json'))) return;
  const { files, statements }: Statements = JSON.parse(readFileSync(join(out, 'statements.json'), 'utf8'));
  const paths = files.map(pathOf);
  for (const report of readdirSync(out).filter((name) => name.endsWith('.hits'))) {
    const tests: MeasuredTest[] = [];
    for (const line of readFileSync(join(out, report), 'utf8').split('\n').slice(0, -1)) {
      const [outcome, name = '', file, ...hits] = line.split(' ');
      const test = { path: paths[Number(file)] ?? '', name, cases: 1, outcome } as MeasuredTest;
      const stretch: Stretch = outcome === 'setup' ? { serves: tests } : { test };
      if ('test' in stretch) tests.push(test);

      const linesByFile = new Map<number, Set<number>>();
      for (const hit of hits) {
        const [index, first, last] = statements[Number(hit)] ?? [0, 1, 0];
        const lines = linesByFile.get(index) ?? new Set();
        linesByFile.set(index, lines);
        for (let at = first; at <= last; at++) lines.add(at);
      }
      for (const [index, lines] of linesByFile) addHits(measurement, paths[index] ?? '', () => [{ stretch, lines }]);
    }
    for (const test of tests) measurement.tests.push(test);
  }
}
