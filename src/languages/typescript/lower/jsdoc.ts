// Types in JavaScript's doc comments: names, imports, unions, arrays and type arguments. The rest is unknown.
import type { Span } from 'oxc-parser';
import { FILE } from '../../builder.ts';
import { NOTHING, OUTSIDE, UNKNOWN } from '../../expressions.ts';
import type { Expr } from '../../facts.ts';
import type { Lowering } from './lowering.ts';

export interface DocTypes {
  parameters: Map<string, Expr>;
  result?: Expr;
  /** From `@type`. */
  own?: Expr;
}

const TAG = /@(param|arg|returns?|type)\s*\{([^{}]{1,200})\}\s*\[?([\w$.]*)/g;
const TYPEDEF = /@typedef\s*\{\s*(import\([^{}]{1,200})\}\s*([\w$]+)/g;
const IMPORT = /@import\s*\{([^{}]*)\}\s*from\s*['"]([^'"]+)['"]/g;
const NAMED = /^(?:import\(['"]([^'"]+)['"]\)\.)?([\w$]+(?:\.[\w$]+)*)(?:\.?<(.*)>)?$/s;
const KEYWORDS = new Map<string, Expr>([
  ...['string', 'number', 'boolean', 'bigint', 'symbol'].map((name) => [name, OUTSIDE] as const),
  ...['null', 'undefined', 'void', 'never'].map((name) => [name, NOTHING] as const),
  ...['any', 'unknown', 'object', 'Object', 'Function'].map((name) => [name, UNKNOWN] as const),
]);

export function docTypesAbove(cx: Lowering, span: Span): DocTypes | undefined {
  const doc = cx.isJavaScript ? cx.source.docAbove(span.start) : undefined;
  if (!doc?.includes('{')) return undefined;
  const types: DocTypes = { parameters: new Map() };
  for (const [, tag = '', text = '', name = ''] of doc.matchAll(TAG)) {
    const type = lowerDocType(cx, text);
    if (tag === 'type') types.own = type;
    else if (type === UNKNOWN) continue;
    else if (tag.startsWith('return')) types.result = type;
    else types.parameters.set(name, type);
  }
  if (types.own === UNKNOWN) types.own = undefined;
  return types;
}

/** Binds the names that `@import` and `@typedef {import(...)}` bring in. */
export function bindDocImports(cx: Lowering): void {
  const { b } = cx;
  for (const { value } of cx.source.comments) {
    if (!value.includes('import')) continue;
    for (const [, text = '', name = ''] of value.matchAll(TYPEDEF)) {
      const alias = b.ref(b.declare({ kind: 'alias', name, type: lowerDocType(cx, text) }));
      b.bind(name, alias, { adds: true });
      b.addMember(FILE, name, alias);
    }
    for (const [, names = '', specifier = ''] of value.matchAll(IMPORT))
      for (const [, name = '', local = name] of names.matchAll(/([\w$]+)(?:\s+as\s+([\w$]+))?/g))
        b.bind(local, b.member(b.module(specifier), name), { adds: true });
  }
}

function lowerDocType(cx: Lowering, written: string): Expr {
  const { b } = cx;
  const options = splitOutsideBrackets(written, '|');
  if (options.length > 1) return b.union(options.map((option) => lowerDocType(cx, option)));

  const text = written.trim().replace(/^[?!]|[=?]$/g, '');
  if (text.startsWith('...')) return cx.builtIn('Array', lowerDocType(cx, text.slice(3)));
  if (text.endsWith('[]')) return cx.builtIn('Array', lowerDocType(cx, text.slice(0, -2)));
  if (text.startsWith('(') && text.endsWith(')')) return lowerDocType(cx, text.slice(1, -1));
  const [, specifier, dotted, inner] = NAMED.exec(text) ?? [];
  if (dotted === undefined) return UNKNOWN;

  const [root = '', ...keys] = dotted.split('.');
  const start = specifier === undefined ? b.name(root) : b.member(b.module(specifier), root);
  const named = keys.reduce((object, key) => b.member(object, key), start);
  const typeArguments =
    inner === undefined ? [] : splitOutsideBrackets(inner, ',').map((each) => lowerDocType(cx, each));
  return KEYWORDS.get(dotted) ?? b.type(named, typeArguments);
}

function splitOutsideBrackets(text: string, separator: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of text) {
    if ('<(['.includes(character)) depth++;
    else if ('>)]'.includes(character)) depth--;
    if (character === separator && depth === 0) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts;
}
