import type { Language } from '../language.ts';

export const java: Language = {
  name: 'java',
  extensions: ['.java'],
  isTestFile: (path) =>
    /(^|\/)src\/(test|\w+Test)\//.test(path) || (/(Tests?|IT)\.java$/.test(path) && !/(^|\/)src\/main\//.test(path)),
  isManifest: () => false,
  loadSemantics: async () => (await import('./packages.ts')).semantics,
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadFrameworks: async () => [(await import('./routes/spring.ts')).spring],
};
