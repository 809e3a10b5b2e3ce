import type { Command } from 'commander';
import { UsageError } from '../../platform/errors.ts';
import type { FetchOptions, FetchReport } from '../../project/github.ts';
import { plural, some } from '../../questions/format.ts';
import { print, printJson, withProgress } from '../terminal.ts';

export const summary = 'Fetch pull requests, reviews and issues from GitHub, for this clone or a whole organisation';
export const examples = [
  'brain build',
  'brain build FalkorDB --repos 8',
  'brain sync',
  'brain list',
  'brain export FalkorDB',
];

interface Options {
  url?: string;
  repos?: string;
  json?: boolean;
}

const github = (): Promise<typeof import('../../project/github.ts')> => import('../../project/github.ts');

export function define(command: Command): void {
  command
    .command('build')
    .description("Enrich this clone, or build an organisation's brain, which any question takes as --brain ORG")
    .argument('[target]', "ORG or OWNER/REPO; by default this clone's remote")
    .option('--repos <n>', "How many of an organisation's most active repositories to take", '8')
    .option('--url <address>', 'A GitHub Enterprise site')
    .option('--json', 'Print the counts as JSON')
    .action(build);
  command
    .command('sync')
    .description('Fetch only what has changed')
    .argument('[org]', 'By default this clone if it was enriched, or else every brain')
    .option('--json', 'Print the counts as JSON')
    .action(sync);
  command.command('list').description('Name the brains on this machine').action(list);
  command
    .command('export')
    .description('Print all that was fetched, as JSON lines')
    .argument('[org]', 'By default this clone')
    .action(exportAll);
}

function fetching<Result>({ url }: Options, work: (options: FetchOptions) => Promise<Result>): Promise<Result> {
  // A pause can last an hour, so it is also told where no progress is shown.
  const onPause = (seconds: number): void => {
    process.stderr.write(
      `${process.stderr.isTTY ? '\r\x1b[K' : ''}codelore: waiting ${seconds} s for GitHub's rate limit\n`,
    );
  };
  return withProgress((onProgress) => work({ folder: process.cwd(), url, onProgress, onPause }));
}

async function build(target: string | undefined, options: Options): Promise<void> {
  const count = Number(options.repos);
  if (!Number.isInteger(count) || count < 1) throw new UsageError('--repos must be a whole number, at least 1.');
  const { buildFromGitHub } = await github();
  const report = await fetching(options, (given) => buildFromGitHub(target, count, given));
  if (options.json) return printJson(report);
  show(report);
  print(`Try: codelore top-reviewers${report.brain ? ` --brain ${report.brain}` : ''}`);
}

async function sync(owner: string | undefined, options: Options): Promise<void> {
  const { syncFromGitHub } = await github();
  const reports = await fetching(options, (given) => syncFromGitHub(owner, given));
  if (options.json) printJson({ synced: reports });
  else reports.forEach(show);
}

function show({ brain, repositories, pullRequests, issues, points, nodes, refusals }: FetchReport): void {
  for (const refusal of refusals.slice(0, 5)) process.stderr.write(`codelore: GitHub left something out: ${refusal}\n`);
  const total = Object.values(nodes).reduce((sum, count) => sum + count, 0);
  const what = brain ? `The brain of ${brain} (${some(repositories, 3)})` : `The graph of ${repositories[0]}`;
  const fetched = `${plural(pullRequests, 'pull request')} and ${plural(issues, 'issue')} were new or changed`;
  print(`${what} has ${plural(total, 'node')}. ${fetched}; ${plural(points, 'point')} spent.`);
}

async function list(): Promise<void> {
  const { Brain, brainNames } = await import('../../project/brain.ts');
  if (brainNames().length === 0) print('There is no brain yet: run `codelore brain build ORG`.');
  for (const name of brainNames()) {
    const brain = Brain.open(name);
    print(
      `${name}: ${brain.archive
        .repositories()
        .map((repository) => repository.name)
        .join(', ')}`,
    );
    brain.close();
  }
}

async function exportAll(owner: string | undefined): Promise<void> {
  for (const line of (await github()).exportGitHub(owner, process.cwd())) print(line);
}
