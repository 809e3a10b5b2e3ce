import { cpSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { withProject } from '../../src/project/ask.ts';
import { exportLines } from '../../src/project/export.ts';
import { Project } from '../../src/project/project.ts';
import { statusOf } from '../../src/project/status.ts';
import { tinyProject } from './project.ts';

/** The rows of `export`, as of the last refresh. */
export function exportOf(project) {
  return project.read(async (graph) => {
    let text = '';
    for await (const lines of exportLines(graph)) text += lines;
    return text.split('\n').filter(Boolean);
  });
}

/** The rows of a first build of a copy of the folder's files. */
export function freshExportOf(root) {
  const copy = mkdtempSync(join(tmpdir(), 'fresh-'));
  cpSync(root, copy, { recursive: true, filter: (file) => basename(file) !== '.codelore' });
  return withProject(copy, exportOf);
}

/** A tiny project that is open in this process until the test ends. Each method first brings the graph up to date. */
export function openProject(files, options) {
  const tiny = tinyProject(files, options);
  const project = Project.open(tiny.root);
  onTestFinished(() => project.close());
  const read = async (work) => {
    await project.refresh();
    return project.read(work);
  };
  const ids = (filter) => read(async (graph) => (await graph.find(filter)).map((node) => node.id));
  const status = () => read((graph) => statusOf(tiny.root, graph));
  return {
    ...tiny,
    project,
    read,
    status,
    paths: () => ids({ kinds: ['File'] }),
    functions: () => ids({ kinds: ['Function'] }),
    calls: () => read(async (graph) => (await graph.allEdges(['CALLS'])).map(({ from, to }) => `${from} > ${to}`)),
    skipped: async () => Object.fromEntries((await status()).skipped.map(({ path, reason }) => [path, reason])),
  };
}
