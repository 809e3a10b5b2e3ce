import type { Command } from 'commander';
import { withProject } from '../../project/ask.ts';
import { plural } from '../../questions/format.ts';
import { print, printJson, withProgress } from '../terminal.ts';

export const summary = 'Build or update the graph (every question also does this when needed)';
export const examples = ['index', 'index --no-history'];

interface Options {
  history: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command.option('--no-history', 'Leave git history unread').option('--json', 'Print the counts as JSON').action(index);
}

export function runBare(): Promise<void> {
  return index({ history: true });
}

function index({ history, json }: Options): Promise<void> {
  return withProject(process.cwd(), async (project) => {
    const counts = await withProgress(async (onProgress) => {
      const update = await project.refresh({ onProgress });
      if (history) await project.satisfy(['history'], { onProgress });
      return update;
    });
    if (json) return printJson({ root: project.root, ...counts });
    if (counts.changed === 0) return print(`The graph of ${project.root} is up to date.`);
    print(
      `Indexed ${plural(counts.changed, 'file')} in ${project.root}: ${counts.parsed} parsed, ${counts.resolved} resolved.`,
    );
  });
}
