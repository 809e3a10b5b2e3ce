import type { Language, Semantics } from '../language.ts';
import { isTestFile, semantics } from './semantics.ts';

export const ruby: Language = {
  name: 'ruby',
  extensions: ['.rb', '.rake'],
  isTestFile,
  isManifest: (path) => /(^|\/)Gemfile$/.test(path),
  loadSemantics: async (): Promise<Semantics> => semantics,
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadFrameworks: async () => [(await import('./routes/rails.ts')).rails],
};
