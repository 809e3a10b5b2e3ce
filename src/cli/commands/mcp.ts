import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { ToolSet } from '../../mcp/tools.ts';
import { UsageError } from '../../platform/errors.ts';

export const summary = 'Serve the questions to a coding agent, over MCP on stdio';
export const examples = ['mcp', 'mcp --tools all --root ~/code/shop'];

/** Clients give up on a call after 30 to 60 seconds. */
const DEFAULTS = { tools: 'starred', wait: '20' } as const;

interface Options {
  tools: ToolSet;
  wait: string;
  root?: string;
}

export function define(command: Command): void {
  const tools = command.createOption('--tools <set>', 'List the main questions and `more`, or every question');
  command
    .addOption(tools.choices(['starred', 'all']).default(DEFAULTS.tools))
    .option('--root <folder>', 'The project to answer about (default: the one around the current folder)')
    .option('--wait <seconds>', 'How long a call waits for a build before it reports progress', DEFAULTS.wait)
    .action(serve);
}

export function runBare(): Promise<void> {
  return serve(DEFAULTS);
}

async function serve({ tools, wait, root }: Options): Promise<void> {
  // Read first, in case the parent dies while the server loads.
  const parent = process.ppid;
  const waitSeconds = Number(wait);
  if (!(waitSeconds >= 0 && waitSeconds <= 86_400)) throw new UsageError('--wait takes a number of seconds.');
  // Some clients pass a variable such as ${workspaceFolder} on unexpanded.
  const given = root?.includes('${') ? undefined : root;
  const folder = resolve(given ?? process.env.CLAUDE_PROJECT_DIR ?? '.');
  const { serveOverStdio } = await import('../../mcp/stdio.ts');
  serveOverStdio({ folder, tools, waitSeconds }, parent);
}
