import type { Extraction } from '../facts.ts';
import type { Extractor } from '../language.ts';
import { loadParser, type Parse } from '../syntax/parser.ts';
import { library } from './library.ts';
import { repair } from './repair.ts';
import { type Lowering, Source } from './source.ts';
import { lowerBlock } from './statements.ts';
import { lowerValue } from './values.ts';

const LOWERING: Lowering = { value: lowerValue, block: lowerBlock };

export async function loadExtractor(): Promise<Extractor> {
  const parse = await loadParser('@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm');
  return { library, extract: (path, text) => extract(path, text, parse) };
}

function extract(path: string, text: string, parse: Parse): Extraction {
  const root = parse(text);
  const mended = root.hasError ? repair(text) : text;
  const source = new Source(path, mended, parse, LOWERING);
  const { b } = source;
  source.block(mended === text ? root : parse(mended));
  b.addScopeAsMembers();
  b.opens.push(b.module('builtins'));
  return b.finish();
}
