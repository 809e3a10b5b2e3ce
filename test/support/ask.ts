import { askHere } from '../../src/project/ask.ts';
import { tinyProject } from './project.ts';

/** A tiny project that answers in this process. `ask('callers', 'sign', '--depth', '2')` takes a command line. */
export function askableProject(files, options) {
  const project = tinyProject(files, options);
  const ask = (question, ...words) => askHere({ question, words, folder: project.root });
  return { ...project, ask, text: async (...words) => (await ask(...words)).text };
}
