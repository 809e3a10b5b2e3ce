import { posix } from 'node:path';
import type { Language } from '../language.ts';
import { isTestFile, MANIFESTS } from './files.ts';

export const python: Language = {
  name: 'python',
  extensions: ['.py', '.pyi'],
  isTestFile,
  isManifest: (path) => MANIFESTS.includes(posix.basename(path)),
  loadSemantics: async () => (await import('./modules.ts')).semantics,
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadFrameworks: async () => [
    (await import('./routes/flask.ts')).flask,
    (await import('./routes/fastapi.ts')).fastapi,
    (await import('./routes/django.ts')).django,
  ],
};
