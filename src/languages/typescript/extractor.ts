import type { Extraction } from '../facts.ts';
import type { Extractor } from '../language.ts';
import { typescript } from './language.ts';
import { library } from './library.ts';
import { lowerFile } from './lower/file.ts';
import { dialectOf, parse } from './parse.ts';

export const extractor: Extractor = {
  extract(path: string, text: string): Extraction {
    const dialect = dialectOf(path);
    return lowerFile({ path, language: typescript.name, dialect }, parse(text, dialect));
  },
  library,
};
