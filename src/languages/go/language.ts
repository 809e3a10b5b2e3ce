import type { Language } from '../language.ts';

export const go: Language = {
  name: 'go',
  extensions: ['.go'],
  isTestFile: (path) => path.endsWith('_test.go'),
  isManifest: (path) => path === 'go.mod' || path.endsWith('/go.mod'),
  loadSemantics: async () => (await import('./modules.ts')).semantics,
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadFrameworks: async () => [(await import('./routes/gin.ts')).gin, (await import('./routes/http.ts')).netHttp],
};
