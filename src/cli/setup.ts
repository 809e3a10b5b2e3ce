// What `install` and `uninstall` share.
import type { Command } from 'commander';
import { MORE } from '../mcp/tools.ts';
import { UsageError, UserError } from '../platform/errors.ts';
import { loadQuestions, STARRED } from '../questions/registry.ts';
import type { Run } from '../setup/apply.ts';
import type { Client, Place } from '../setup/client.ts';
import { CLIENTS, clientsNamed, isDetected } from '../setup/clients/list.ts';
import { isInstalled, placeFor, projectRoot, type Report, reportLines, setUp } from '../setup/install.ts';
import { print } from './terminal.ts';

export interface SetupOptions {
  project?: boolean;
  target?: string[];
  yes?: boolean;
  dryRun?: boolean;
}

export function withSetupOptions(command: Command): Command {
  return command
    .option('--project', "This repository's settings, not the user's")
    .option('--target <clients...>', `${CLIENTS.map((client) => client.id).join(', ')} or all`)
    .option('-y, --yes', 'Ask nothing')
    .option('--dry-run', 'Say what would change, and change nothing');
}

export async function readOnlyTools(): Promise<string[]> {
  const listed = (await loadQuestions()).filter(({ name, writes }) => STARRED.has(name) && !writes);
  return [...listed.map(({ name }) => name), MORE];
}

async function choose(action: Run['action'], suggested: Client[], place: Place): Promise<Client[]> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new UsageError('There is no terminal to ask on: add --yes, or --dry-run to see what would change.');
  }
  const { isCancel, multiselect } = await import('@clack/prompts');
  const chosen = await multiselect({
    message: `${action === 'add' ? 'Set up Codelore in' : 'Remove Codelore from'} which clients?`,
    options: CLIENTS.filter((client) => client.edits(place).length > 0).map(({ id, name }) => ({
      value: id,
      label: name,
    })),
    initialValues: suggested.map((client) => client.id),
  });
  if (isCancel(chosen)) throw new UserError('cancelled; nothing was changed');
  return clientsNamed(chosen as string[]);
}

/** Changes the chosen clients' files and prints what it did. A file that had to be left alone makes the exit status 1. */
export async function runSetup(action: Run['action'], options: SetupOptions): Promise<Report[]> {
  const { target, yes, dryRun = false } = options;
  const root = options.project ? projectRoot() : undefined;
  const tools = await readOnlyTools();
  const preview = placeFor(root, tools, true);
  const present = CLIENTS.filter((client) =>
    action === 'add' ? isDetected(client) && client.edits(preview).length > 0 : isInstalled(client, preview),
  );
  const suggested = target ? clientsNamed(target) : present;
  const clients = yes || dryRun ? suggested : await choose(action, suggested, preview);
  const run = { action, dryRun, root };
  const reports = clients.length === 0 ? [] : setUp(clients, placeFor(root, tools, dryRun || action === 'remove'), run);
  for (const report of reports) print(reportLines(report, run).join('\n'));
  if (reports.some(({ outcomes }) => outcomes.some((outcome) => outcome.problem))) process.exitCode = 1;
  return reports;
}
