import type { Command } from 'commander';
import { checkedPort } from '../listening.ts';
import { print } from '../terminal.ts';

export const summary = 'Open the graph and the chat in a browser, and serve the HTTP API';
export const examples = ['serve', 'serve --port 8080 --no-open'];

interface Options {
  port?: string;
  host: string;
  allowHost?: string[];
  open: boolean;
  comment?: boolean;
  team?: boolean;
}

export function define(command: Command): void {
  command
    .option('--port <n>', 'The port; 0 takes any (default: 4747, or any if that is taken)')
    .option('--host <address>', 'The address to listen on', '127.0.0.1')
    .option('--allow-host <names...>', 'More names that the server goes by, as behind a proxy')
    .option('--comment', 'Post the triage of each issue that /webhook is told of as a comment on GitHub')
    .option('--team', "Open the team's graph first, in place of this repository")
    .option('--no-open', 'Do not open a browser, as is done on a terminal')
    .action(serve);
}

async function serve({ port, host, allowHost = [], open, comment, team }: Options): Promise<void> {
  const { startServer } = await import('../../http/server.ts');
  const url = await startServer({
    folder: process.cwd(),
    host,
    port: checkedPort(host, port),
    allowHost,
    comment,
    team,
  });
  print(`Codelore is at ${url}`);
  if (!process.stdout.isTTY) return;
  print('Ctrl+C stops it.');
  // Where no browser can be started, the printed address is enough.
  if (open)
    (await import('open')).default(url).then(
      (child) => child.on('error', () => {}),
      () => {},
    );
}
