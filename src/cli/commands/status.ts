import type { Command } from 'commander';
import { groupBy } from '../../platform/collections.ts';
import { withProject } from '../../project/ask.ts';
import { type LanguageStatus, type Status, statusOf } from '../../project/status.ts';
import { plural } from '../../questions/format.ts';
import { printAnswer, printJson, withProgress } from '../terminal.ts';

export const summary = 'Show what is indexed, how well its calls resolved, and what was skipped and why';
export const examples = ['status', 'status --all'];

const PATHS_A_REASON = 5;

interface Options {
  all?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command.option('--all', 'List every skipped file').option('--json', 'Print the data as JSON').action(show);
}

export function runBare(): Promise<void> {
  return show({});
}

function show({ all, json }: Options): Promise<void> {
  return withProject(process.cwd(), async (project) => {
    await withProgress((onProgress) => project.refresh({ onProgress }));
    const status = await project.read((graph) => statusOf(project.root, graph));
    if (json) printJson(status);
    else printAnswer(render(status, all ? Infinity : PATHS_A_REASON));
  });
}

function languageRow({ language, files, calls }: LanguageStatus): string {
  const total = Object.values(calls).reduce((sum, count) => sum + count, 0);
  const shares = Object.entries(calls).map(([outcome, count]) => `${((100 * count) / total).toFixed(1)}% ${outcome}`);
  return `  ${language}: ${plural(files, 'file')}, ${plural(total, 'call')}${total > 0 ? ` (${shares.join(', ')})` : ''}`;
}

function skippedRows(skipped: Status['skipped'], most: number): string[] {
  const byReason = groupBy(skipped, ({ reason }) => reason);
  return [...byReason].flatMap(([reason, paths]) => [
    `Skipped ${paths.length}, ${reason}:`,
    ...paths.slice(0, most).map(({ path }) => `  ${path}`),
    ...(paths.length > most ? [`  … ${paths.length - most} more (--all)`] : []),
  ]);
}

function render({ root, index, nodes, languages, lastUpdate, skipped, warnings }: Status, most: number): string {
  const counts = Object.entries(nodes).map(([kind, count]) => `${count} ${kind}`);
  return [
    `Project: ${root}`,
    `Index: ${index.file} (${(index.bytes / 2 ** 20).toFixed(1)} MB), up to date`,
    `Nodes: ${counts.join(', ') || 'none'}`,
    `Last update: ${plural(lastUpdate.changed, 'file')} changed, ${lastUpdate.parsed} parsed, ${lastUpdate.resolved} resolved`,
    ...(languages.length > 0
      ? ['Languages:', ...languages.map(languageRow)]
      : ['No file is in a language that Codelore reads.']),
    ...skippedRows(skipped, most),
    ...warnings,
  ].join('\n');
}
