import type { Extractor } from '../language.ts';
import { mending } from '../syntax/mend.ts';
import { loadParser } from '../syntax/parser.ts';
import { lowerNode } from './bodies.ts';
import { OUTLINE } from './semantics.ts';
import { ELEMENT, Source } from './source.ts';

/** One class stands for arrays, generators and iterators alike. */
const outline = `<?php
/** @template T */
class Items {
  /** @var T */
  public ${ELEMENT};
  /** @return T */
  function current() {}
}`;

export async function loadExtractor(): Promise<Extractor> {
  const parse = mending(await loadParser('@vscode/tree-sitter-wasm/wasm/tree-sitter-php.wasm'));
  return {
    library: { [OUTLINE]: outline },
    extract(path, text) {
      const source = new Source(path, lowerNode);
      source.lower(parse(text));
      return source.b.finish();
    },
  };
}
