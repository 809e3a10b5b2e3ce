import type { Language } from '../language.ts';

export const rust: Language = {
  name: 'rust',
  extensions: ['.rs'],
  isTestFile: (path) => /(^|\/)(tests|benches)\/|(^|\/)tests\.rs$/.test(path),
  isManifest: (path) => path === 'Cargo.toml' || path.endsWith('/Cargo.toml'),
  loadSemantics: async () => (await import('./crates.ts')).semantics,
  loadExtractor: async () => (await import('./extractor.ts')).loadExtractor(),
  loadFrameworks: async () => [(await import('./routes/axum.ts')).axum],
};
