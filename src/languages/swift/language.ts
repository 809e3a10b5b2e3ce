import type { Language, Semantics } from '../language.ts';
import { semantics } from './semantics.ts';

export const swift: Language = {
  name: 'swift',
  extensions: ['.swift'],
  isTestFile: (path) => /(^|\/)\w*Tests\/|Tests?\.swift$/.test(path),
  isManifest: () => false,
  loadSemantics: async (): Promise<Semantics> => semantics,
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
};
