import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { currentService } from '../../live/services/install.ts';
import { hasReceipts } from '../../setup/apply.ts';
import { removeProgramCopies } from '../../setup/launch.ts';
import { runSetup, type SetupOptions, withSetupOptions } from '../setup.ts';
import { print } from '../terminal.ts';

export const summary = 'Remove what install added to the settings of coding agents';
export const examples = ['uninstall --yes', 'uninstall --project --target cursor'];

export function define(command: Command): void {
  withSetupOptions(command).action(async (options: SetupOptions) => {
    const reports = await runSetup('remove', options);
    if (reports.length === 0)
      print(`No client has Codelore in ${options.project ? "this project's" : 'your'} settings.`);
    else if (!options.dryRun && !hasReceipts() && !existsSync(currentService().file)) removeProgramCopies();
  });
}
