import { cpSync, existsSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { delimiter, join, sep } from 'node:path';
import { dataHome } from '../platform/paths.ts';
import { buildId, programFile } from '../platform/program.ts';

export interface Launch {
  command: string;
  args: string[];
}

/** For files that a team shares. */
export const PORTABLE_LAUNCH: Launch = { command: 'codelore', args: [] };

/** The folders of npx, `pnpm dlx`, `yarn dlx` and bunx, and the links that fnm makes for one shell. */
const FLEETING = /[\\/](_npx|dlx|dlx-\d+|bunx-[^\\/]+|fnm_multishells)[\\/]/;

/** Every `name` on the PATH that will still be there tomorrow. */
export function onPath(name: string): string[] {
  const files = process.platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name];
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => /^([\\/]|\w:)/.test(folder) && !folder.includes('node_modules'))
    .flatMap((folder) => files.map((file) => join(folder, file)))
    .filter((file) => !FLEETING.test(file) && existsSync(file));
}

/** A link such as Homebrew's `bin/node` outlives the versioned folder that it points to. */
const lastingNode = (): string =>
  onPath('node').find((file) => realpathSync(file) === process.execPath) ?? process.execPath;

const copyFolder = (): string => join(dataHome(), 'program');

/** A package runner's cache is cleared without notice, so a program that runs from one is copied out with its libraries. */
function lastingProgram(dryRun: boolean): string {
  const program = programFile();
  const start = program.indexOf(`${sep}node_modules${sep}`);
  if (!FLEETING.test(program) || start < 0) return program;
  const copy = join(copyFolder(), buildId());
  if (!dryRun && !existsSync(copy)) {
    const draft = `${copy}.tmp`;
    rmSync(draft, { recursive: true, force: true });
    cpSync(join(program.slice(0, start), 'node_modules'), join(draft, 'node_modules'), {
      recursive: true,
      verbatimSymlinks: true,
    });
    renameSync(draft, copy);
  }
  return copy + program.slice(start);
}

/** Absolute paths only, because a desktop application has no shell's PATH. */
export function machineLaunch(dryRun: boolean): Launch {
  return { command: lastingNode(), args: [lastingProgram(dryRun)] };
}

/** For when no settings name a copy any more. One that is running stays. */
export function removeProgramCopies(): void {
  if (!programFile().startsWith(copyFolder() + sep)) rmSync(copyFolder(), { recursive: true, force: true });
}
