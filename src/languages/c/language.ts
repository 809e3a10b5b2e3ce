// C and C++ share headers, names and most of their syntax, and so one extractor.
import type { Language } from '../language.ts';

const shared = {
  isTestFile: (path: string): boolean =>
    /(^|\/)(tests?|unittests?)\/|(^|\/)test[-_][^/]*$|[-_.](unit)?tests?\.\w+$/.test(path),
  isManifest: (): boolean => false,
  loadSemantics: async () => (await import('./names.ts')).semantics,
};

export const c: Language = {
  name: 'c',
  extensions: ['.c'],
  ...shared,
  loadExtractor: async () => (await import('./extractor.ts')).loadC(),
};

/** A `.h` file may be either, and this grammar reads both. */
export const cpp: Language = {
  name: 'c++',
  extensions: ['.h', '.cc', '.cpp', '.cxx', '.hh', '.hpp', '.hxx', '.inl', '.ipp'],
  ...shared,
  loadExtractor: async () => (await import('./extractor.ts')).loadCpp(),
};
