import type { Extraction } from '../facts.ts';
import type { Extractor } from '../language.ts';
import { typescript } from './index.ts';
import { library } from './library.ts';
import { lowerFile, lowerProgram } from './lower/file.ts';
import { Source } from './lower/source.ts';
import { dialectOf, expectMuch, parse } from './parse.ts';

export const extractor: Extractor = {
  extract: (path, text) => extractScript(path, text, typescript.name),
  library,
  expectMuch,
};

export function extractScript(path: string, written: string, language: string): Extraction {
  const dialect = dialectOf(path);
  const { text, comments, program } = parse(written, dialect);
  return lowerFile({ path, language, dialect }, new Source(text, comments), (cx) => lowerProgram(cx, program));
}
