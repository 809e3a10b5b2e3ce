import type { Language } from '../language.ts';
import { typescript } from '../typescript/index.ts';

/** Its modules, manifests and tests are TypeScript's. */
export const svelte: Language = {
  ...typescript,
  name: 'svelte',
  extensions: ['.svelte'],
  loadExtractor: async () => (await import('./extractor.ts')).extractor,
};
