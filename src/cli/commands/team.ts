import type { Command } from 'commander';
import { sumOf } from '../../platform/collections.ts';
import type { PushOptions } from '../../project/team/push.ts';
import type { Synced, Target } from '../../project/team/sharing.ts';
import { plural } from '../../questions/format.ts';
import { print, printJson, withProgress } from '../terminal.ts';

export const summary = 'Share one graph on FalkorDB, named by FALKORDB_URL, which any question takes as --team';
export const examples = [
  'team push',
  'team push --graph code --source',
  'team push --brain FalkorDB',
  'team status',
  'team remove shop',
  'team sync',
  'team share note:3f9c2a71b0de',
];

interface Options {
  graph?: string;
  json?: boolean;
}

export function define(command: Command): void {
  const subcommand = (name: string, description: string): Command =>
    command
      .command(name)
      .description(description)
      .option('--graph <name>', 'The graph (default: FALKORDB_GRAPH, or codelore)')
      .option('--json', 'Print the result as JSON');
  subcommand('push', 'Publish the last commit with its history, coverage and notes, sending only what changed')
    .option('--source', 'Also publish source text, so that answers can show code')
    .option('--repo <name>', "Its name in the graph (default: its remote's name, or its folder's)")
    .option('--brain <org>', "Publish an organisation's brain instead of this repository")
    .action(push);
  subcommand('status', "Show each repository's commit, age and size").action(status);
  subcommand('remove', 'Take a repository out of the graph, keeping its notes')
    .argument('<name>', 'As status shows it')
    .action(remove);
  const about = (each: Command): Command =>
    each
      .option('--repo <name>', 'The repository (default: this one)')
      .option('--brain <org>', 'A brain, in place of this clone');
  about(subcommand('sync', "Exchange this clone's notes with the team's, without pushing code")).action(sync);
  about(subcommand('share', "Share what is private: a chat, one of its answers, or an agent's session"))
    .argument('<id>', 'As recall or sessions shows it')
    .action(share);
}

async function push(options: Options & PushOptions): Promise<void> {
  const { pushToTeam } = await import('../../project/team/push.ts');
  const report = await withProgress((onProgress) => pushToTeam(process.cwd(), { ...options, onProgress }));
  const { graph, pushed, sent, notes } = report;
  const nodes = sumOf(Object.values(pushed.counts), (count) => count);
  if (options.json)
    return printJson({ graph, name: pushed.name, commit: pushed.commit, nodes, edges: pushed.edges, sent, notes });
  const what = pushed.commit ? `${pushed.name} at ${pushed.commit.slice(0, 8)}` : pushed.name;
  const size = `${plural(nodes, 'node')}, ${plural(pushed.edges, 'edge')}`;
  print(`The graph "${graph}" has ${what} (${size}). ${plural(sent.entries + sent.edges, 'change')} sent.`);
  if (notes.sent + notes.received + notes.waiting > 0) printNotes(notes);
}

async function remove(name: string, options: Options): Promise<void> {
  await (await import('../../project/team/push.ts')).removeFromTeam(name, options.graph);
  if (options.json) printJson({ removed: name });
  else print(`Removed ${name}. Its notes are there again if it is pushed again.`);
}

function printNotes({ sent, received, waiting }: Synced): void {
  print(`${plural(sent, 'note')} sent, ${received} received.`);
  printWaiting(waiting);
}

function printWaiting(count: number): void {
  if (count > 0) print(`Still to send: ${plural(count, 'note')}. Run \`codelore team sync --repo NAME\`.`);
}

async function sync(options: Options & Target): Promise<void> {
  const synced = await (await import('../../project/team/sharing.ts')).syncNotes(process.cwd(), options);
  (options.json ? printJson : printNotes)(synced);
}

async function share(id: string, options: Options & Target): Promise<void> {
  const shared = await (await import('../../project/team/sharing.ts')).share(process.cwd(), id, options);
  if (options.json) printJson({ shared });
  else print(`Shared as ${shared.join(', ')}. \`codelore forget --team\` takes one back.`);
}

const UNITS = { day: 86_400, hour: 3600, minute: 60 };

function age(time: number): string {
  const seconds = Date.now() / 1000 - time;
  const [unit, length] = Object.entries(UNITS).find(([, each]) => seconds >= each) ?? [];
  return unit && length ? `${plural(Math.floor(seconds / length), unit)} ago` : 'just now';
}

async function status(options: Options): Promise<void> {
  const found = await (await import('../../project/team/status.ts')).teamStatus(options.graph);
  if (options.json) return printJson(found);
  const { graph, server, megabytes, repositories } = found;
  const memory = megabytes === undefined ? '' : ` in ${megabytes || 'under 1'} MB`;
  print(`The graph "${graph}" at ${server} has ${plural(repositories.length, 'repository', 'repositories')}${memory}.`);
  const width = Math.max(...repositories.map(({ name }) => name.length));
  for (const { name, commit, time, nodes, edges, hasSource } of repositories) {
    const size = `${plural(nodes, 'node')}, ${plural(edges, 'edge')}${hasSource ? ', with source' : ''}`;
    print(`${name.padEnd(width)}  ${commit?.slice(0, 8) ?? 'a brain '}  pushed ${age(time)}  ${size}`);
  }
  printWaiting(found.waiting);
}
