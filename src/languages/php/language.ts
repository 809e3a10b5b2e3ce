import type { Language, Semantics } from '../language.ts';
import { semantics } from './semantics.ts';

export const php: Language = {
  name: 'php',
  extensions: ['.php'],
  isTestFile: (path) => /(^|\/)[tT]ests?\/|Test\.php$/.test(path),
  isManifest: () => false,
  loadSemantics: async (): Promise<Semantics> => semantics,
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadFrameworks: async () => [(await import('./routes/laravel.ts')).laravel],
};
