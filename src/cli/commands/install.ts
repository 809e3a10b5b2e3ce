import type { Command } from 'commander';
import { UserError } from '../../platform/errors.ts';
import { CLIENTS } from '../../setup/clients/list.ts';
import { onPath } from '../../setup/launch.ts';
import { runSetup, type SetupOptions, withSetupOptions } from '../setup.ts';
import { print } from '../terminal.ts';

export const summary = 'Set up coding agents to use Codelore';
export const examples = ['install', 'install --yes --target claude cursor', 'install --project --dry-run'];

export function define(command: Command): void {
  withSetupOptions(command).action(async (options: SetupOptions) => {
    const reports = await runSetup('add', options);
    if (reports.length === 0) {
      throw new UserError(`no client was found; name one with --target: ${CLIENTS.map(({ id }) => id).join(', ')}`);
    }
    if (options.project && onPath('codelore').length === 0) {
      process.stderr.write('The shared settings run "codelore", which is not on your PATH: install it globally.\n');
    }
    const changed = reports.some(({ outcomes }) => outcomes.some(({ changes }) => changes.length > 0));
    if (changed && !options.dryRun) print('Restart these clients, and run "codelore init" in each repository.');
  });
}
