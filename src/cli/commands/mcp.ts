import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { ToolSet } from '../../mcp/tools.ts';
import { UsageError } from '../../platform/errors.ts';
import { checkedPort } from '../listening.ts';
import { print } from '../terminal.ts';

export const summary = 'Serve the questions to a coding agent, over MCP on stdio, or to a team over HTTP';
export const examples = ['mcp', 'mcp --tools all --root ~/code/shop', 'mcp --http --host 0.0.0.0 --tokens tokens.json'];

/** Clients give up on a call after 30 to 60 seconds. */
const DEFAULTS = { tools: 'starred', wait: '20' } as const;

interface Options {
  tools: ToolSet;
  wait: string;
  root?: string;
  team?: boolean;
  graph?: string;
  http?: boolean;
  host?: string;
  port?: string;
  allowHost?: string[];
  tokens?: string;
}

export function define(command: Command): void {
  const tools = command.createOption('--tools <set>', 'List the main questions and `more`, or every question');
  command
    .addOption(tools.choices(['starred', 'all']).default(DEFAULTS.tools))
    .option('--root <folder>', 'The project to answer about (default: the one around the current folder)')
    .option('--wait <seconds>', 'How long a call waits for a build before it reports progress', DEFAULTS.wait)
    .option('--team', "Answer from the team's graph")
    .option('--graph <name>', "Which of the team's graphs (default: FALKORDB_GRAPH, or codelore)")
    .option('--http', "Serve the team's graphs at /mcp and /mcp/GRAPH")
    .option('--host <address>', 'With --http: the address to listen on (default: 127.0.0.1)')
    .option('--port <n>', 'With --http: the port; 0 takes any (default: 4748, or any if that is taken)')
    .option('--allow-host <names...>', 'With --http: more names that the server goes by, as behind a proxy')
    .option('--tokens <file>', 'With --http: JSON such as {"ada": {"token": "…", "graphs": ["codelore"]}}')
    .action((options: Options) => (options.http ? serveTeam(options) : serve(options)));
}

export function runBare(): Promise<void> {
  return serve(DEFAULTS);
}

async function serveTeam({ host = '127.0.0.1', port, ...options }: Options): Promise<void> {
  const { serveOverHttp } = await import('../../mcp/http.ts');
  print(`Codelore's MCP server is at ${await serveOverHttp({ ...options, host, port: checkedPort(host, port) })}`);
}

async function serve({ tools, wait, root, team, graph, host, port, allowHost, tokens }: Options): Promise<void> {
  // Read first, in case the parent dies while the server loads.
  const parent = process.ppid;
  if (host ?? port ?? allowHost ?? tokens)
    throw new UsageError('--host, --port, --allow-host and --tokens need --http.');
  const waitSeconds = Number(wait);
  if (!(waitSeconds >= 0 && waitSeconds <= 86_400)) throw new UsageError('--wait takes a number of seconds.');
  // Some clients pass a variable such as ${workspaceFolder} on unexpanded.
  const given = root?.includes('${') ? undefined : root;
  const folder = resolve(given ?? process.env.CLAUDE_PROJECT_DIR ?? '.');
  const { serveOverStdio } = await import('../../mcp/stdio.ts');
  const { projectBackend, teamBackend } = await import('../../mcp/backends.ts');
  serveOverStdio(
    team || graph ? teamBackend({ graph, folder }) : projectBackend({ folder, waitSeconds }),
    tools,
    parent,
  );
}
