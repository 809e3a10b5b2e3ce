import type { Language } from '../language.ts';
import { typescript } from '../typescript/index.ts';

/** Its modules, manifests and tests are TypeScript's. */
export const vue: Language = {
  ...typescript,
  name: 'vue',
  extensions: ['.vue'],
  loadExtractor: async () => (await import('./extractor.ts')).extractor,
};
