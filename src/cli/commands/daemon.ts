import type { Command } from 'commander';
import type { ProjectStatus } from '../../live/protocol.ts';
import { UsageError, UserError } from '../../platform/errors.ts';
import { print, printJson } from '../terminal.ts';

export const summary = 'Keep every project fresh in the background';
export const examples = ['daemon start', 'daemon status --json', 'daemon logs --lines 20', 'daemon install-service'];

// The daemon and its workers start through this file, and each loads only its own part.
const control = (): Promise<typeof import('../../live/control.ts')> => import('../../live/control.ts');
const services = (): Promise<typeof import('../../live/services/install.ts')> =>
  import('../../live/services/install.ts');

export function define(command: Command): void {
  const add = (name: string, description: string): Command => command.command(name).description(description);
  add('start', 'Start it, unless it is running').action(start);
  add('stop', 'Stop it').action(stop);
  add('status', 'Show its projects; fails when it is not running').option('--json', 'Print as JSON').action(status);
  add('logs', 'Show the end of its log').option('-n, --lines <n>', 'How many lines', '50').action(logs);
  add('run', 'Run it in the foreground').action(run);
  add('install-service', 'Start it at every login')
    .option('--dry-run', "Print the service's file")
    .action(installService);
  add('uninstall-service', 'No longer start it at login').action(uninstallService);
  command.command('work <root>', { hidden: true }).action(work);
}

async function start(): Promise<void> {
  print(`The daemon is running (pid ${(await (await control()).startDaemon()).pid}).`);
}

async function stop(): Promise<void> {
  const pid = await (await control()).stopDaemon();
  print(pid ? `Stopped the daemon (pid ${pid}).` : 'The daemon is not running.');
}

function projectLine({ root, state, generation, watching, worker, problem }: ProjectStatus): string {
  const notes = [
    problem ?? state,
    `generation ${generation}`,
    watching === 'polling' && watching,
    worker && 'in memory',
  ];
  return `${root}: ${notes.filter(Boolean).join(', ')}`;
}

async function status({ json }: { json?: boolean }): Promise<void> {
  const { daemonStatus } = await control();
  const { isDaemonAlive } = await import('../../live/lock.ts');
  const running = await daemonStatus();
  if (json) printJson(running ?? { pid: null, projects: [] });
  if (!running)
    throw new UserError(
      `the daemon ${isDaemonAlive() ? 'does not answer' : 'is not running'}: run "codelore daemon start"`,
    );
  if (json) return;
  print(
    [`The daemon has run since ${running.startedAt} (pid ${running.pid}).`, ...running.projects.map(projectLine)].join(
      '\n',
    ),
  );
}

async function logs({ lines }: { lines: string }): Promise<void> {
  if (!/^[1-9]\d*$/.test(lines)) throw new UsageError('--lines takes a number from 1.');
  print((await import('../../live/log.ts')).lastLogLines(Number(lines)).join('\n') || 'The log is empty.');
}

async function run(): Promise<void> {
  if (!(await (await import('../../live/daemon.ts')).runDaemon())) print('The daemon is already running.');
}

async function installService({ dryRun }: { dryRun?: boolean }): Promise<void> {
  const { installService, serviceDefinition } = await services();
  if (dryRun) process.stdout.write(serviceDefinition(true));
  else print(`The daemon now starts at login: ${await installService()}`);
}

async function uninstallService(): Promise<void> {
  const file = (await services()).uninstallService();
  print(file ? `Removed ${file}.` : 'No service is installed.');
}

async function work(root: string): Promise<void> {
  (await import('../../live/work.ts')).work(root, async (...args) =>
    (await import('../../hooks/respond.ts')).respond(...args),
  );
}
