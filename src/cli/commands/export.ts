import { once } from 'node:events';
import type { Command } from 'commander';
import { withProject } from '../../project/ask.ts';
import { exportLines } from '../../project/export.ts';
import { withProgress } from '../terminal.ts';

export const summary = 'Print the graph of code and history as JSON lines, in a stable order';
export const examples = ['export > graph.jsonl'];

export function define(command: Command): void {
  command.action(runBare);
}

export function runBare(): Promise<void> {
  return withProject(process.cwd(), async (project) => {
    await withProgress(async (onProgress) => {
      await project.refresh({ onProgress });
      await project.satisfy(['history'], { onProgress });
    });
    await project.read(async (graph) => {
      for await (const lines of exportLines(graph))
        if (!process.stdout.write(lines)) await once(process.stdout, 'drain');
    });
  });
}
