import type { Language } from '../language.ts';

export const kotlin: Language = {
  name: 'kotlin',
  extensions: ['.kt', '.kts'],
  isTestFile: (path) =>
    /(^|\/)src\/(test|\w+Test)\//.test(path) ||
    (/(Tests?|Spec)\.kt$/.test(path) && !/(^|\/)src\/(main|\w+Main)\//.test(path)),
  isManifest: () => false,
  loadSemantics: async () => (await import('../java/packages.ts')).semantics,
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
};
