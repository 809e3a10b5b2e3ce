import type { Language } from '../language.ts';

export const csharp: Language = {
  name: 'c#',
  extensions: ['.cs'],
  isTestFile: (path) => /(^|[/.])(\w*Tests?|tests?|Specs)\/|Tests?\.cs$/.test(path),
  isManifest: () => false,
  loadSemantics: async () => (await import('./namespaces.ts')).semantics,
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadFrameworks: async () => [(await import('./routes/aspnet.ts')).aspNet],
};
