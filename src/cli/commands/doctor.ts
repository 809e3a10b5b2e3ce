import type { Command } from 'commander';
import { engines } from '../../../package.json';
import { daemonIsOff } from '../../live/client.ts';
import { messageOf } from '../../platform/errors.ts';
import { statOf } from '../../platform/files.ts';
import { tryGitSync } from '../../platform/git.ts';
import { findRoot, gitFolders, INDEX_FOLDER, isTooWide } from '../../platform/paths.ts';
import { buildId } from '../../platform/program.ts';
import { checkClients, type Finding } from '../../setup/doctor.ts';
import { placeFor } from '../../setup/install.ts';
import { readOnlyTools } from '../setup.ts';
import { print, printJson } from '../terminal.ts';

export const summary = 'Check Node, git, the index, the daemon and each client, and say how to fix what is wrong';
export const examples = ['doctor'];

type Result = Omit<Finding, 'subject'>;

const ok = (detail: string): Result => ({ level: 'ok', detail });
const note = (detail: string, fix?: string): Result => ({ level: 'note', detail, fix });
const fault = (detail: string, fix: string): Result => ({ level: 'fault', detail, fix });

const isAtLeast = (version: string, least: string): boolean =>
  version.localeCompare(least, 'en', { numeric: true }) >= 0;

/** The first that takes its configuration from the environment, which keeps a stranger's repository from running code. */
const OLDEST_GIT = '2.31';

function checkNode(): Result {
  const least = engines.node.replace('>=', '');
  const { node } = process.versions;
  return isAtLeast(node, least) ? ok(node) : fault(`${node} is too old`, `install Node ${least} or later`);
}

async function checkLibraries(): Promise<Result> {
  await Promise.all([import('@photostructure/sqlite'), import('@parcel/watcher'), import('oxc-parser')]);
  return ok('all load');
}

function checkGit(): Result {
  const version = tryGitSync(process.cwd(), ['version'])?.match(/\d+(\.\d+)+/)?.[0];
  if (!version) return fault('not found', 'install git, or add it to the PATH');
  return isAtLeast(version, OLDEST_GIT)
    ? ok(version)
    : fault(`${version} is too old`, `install git ${OLDEST_GIT} or later`);
}

async function checkIndex(root: string | undefined): Promise<Result> {
  if (!root) return note('this folder is in no project');
  if (!statOf(`${root}/${INDEX_FOLDER}`)) return note(`${root} has none yet`, 'codelore init');
  return (await import('../../project/ask.ts')).withProject(root, async (project) => {
    await project.refresh();
    const check = await project.read(async ({ connection }) => connection.value('PRAGMA quick_check(1)'));
    if (check !== 'ok') return fault('it is damaged', `delete ${root}/${INDEX_FOLDER}, then run: codelore init`);
    return ok(`${(await project.files()).length} files of ${root}, up to date`);
  });
}

async function checkDaemon(root: string | undefined): Promise<Result> {
  if (daemonIsOff()) return note('switched off by CODELORE_NO_DAEMON');
  const { daemonStatus } = await import('../../live/control.ts');
  const { isDaemonAlive } = await import('../../live/lock.ts');
  const status = await daemonStatus();
  const start = 'codelore daemon start';
  if (!status)
    return isDaemonAlive() ? fault('it does not answer', start) : note('not running, so answers are slower', start);
  if (status.build !== buildId()) return fault('it is of another build, so it is not used', start);
  const project = status.projects.find((each) => each.root === root);
  if (root && !project) return note('it does not follow this project', 'codelore init');
  if (project?.problem) return fault(project.problem, 'see: codelore daemon logs');
  if (project?.watching === 'polling') return note('it polls this project', 'see why in: codelore daemon logs');
  return ok(`running, pid ${status.pid}`);
}

async function examine(): Promise<Finding[]> {
  const around = findRoot(process.cwd());
  const root = !isTooWide(around) && (gitFolders(around) || statOf(`${around}/${INDEX_FOLDER}`)) ? around : undefined;
  const checks: [string, () => Result | Promise<Result>, string][] = [
    ['Node', checkNode, 'install Node again'],
    ['Native libraries', checkLibraries, 'install Codelore again, with its optional dependencies'],
    ['git', checkGit, 'install git again'],
    ['Index', () => checkIndex(root), 'mend that, then run: codelore index'],
    ['Daemon', () => checkDaemon(root), 'mend that, then run: codelore daemon start'],
  ];
  const findings: Finding[] = [];
  for (const [subject, check, fix] of checks) {
    const result = await Promise.resolve()
      .then(check)
      .catch((error) => fault(messageOf(error).split('\n')[0] ?? '', fix));
    findings.push({ subject, ...result });
  }
  const tools = await readOnlyTools();
  const roots = root ? [undefined, root] : [undefined];
  return [...findings, ...checkClients(roots.map((each) => placeFor(each, tools, true)))];
}

export function define(command: Command): void {
  command.option('--json', 'Print the findings as JSON').action(async ({ json }: { json?: boolean }) => {
    const findings = await examine();
    if (findings.some(({ level }) => level === 'fault')) process.exitCode = 1;
    if (json) return printJson({ findings });
    for (const { level, subject, detail, fix } of findings) {
      print(`${level.padEnd(6)}${subject}: ${detail}${fix ? `\n      fix: ${fix}` : ''}`);
    }
  });
}
