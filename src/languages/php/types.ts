// Declared types, and those of PHPDoc.
import { NOTHING, OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import { docAbove } from '../syntax/describe.ts';
import { type DocType, readDocType } from '../syntax/doc-types.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import type { Source } from './source.ts';

const ITERABLE =
  /^\\?((non-empty-)?(array|list)|iterable|Traversable|Iterator(Aggregate)?|Array(Iterator|Object|Access))$/;
const SCALAR = /^(int(eger)?|float|double|string|bool(ean)?|true|false|resource|scalar|numeric|[a-z-]+-(string|int))$/;

export interface DocTag {
  tag: string;
  type: DocType[];
  /** The variable that follows the type, with its dollar sign. */
  variable: string | undefined;
  text: string;
}

export function docTagsOf(node: SyntaxNode): DocTag[] {
  const doc = node.previous?.type === 'comment' ? (docAbove(node) ?? '') : '';
  return [...doc.matchAll(/^\s*@(?:phpstan-|psalm-)?([\w-]+)[ \t]*(.*)/gm)].map(([, tag = '', text = '']) => {
    const { options, rest } = readDocType(text);
    return { tag, type: options, variable: /^[&.\s]*(\$\w+)/.exec(rest)?.[1], text };
  });
}

/** The doc comment refines the declaration, as `Item[]` does `array`. Nothing if neither says anything. */
export function declaredType(source: Source, node: SyntaxNode | undefined, tag: DocTag | undefined): Expr | undefined {
  const written = lowerType(source, node);
  const documented = tag ? docType(source, tag.type) : UNKNOWN;
  if (documented === UNKNOWN) return written === UNKNOWN ? undefined : written;
  return written === UNKNOWN ? documented : source.b.first(documented, written);
}

export function lowerType(source: Source, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN;
  if (node.type === 'named_type' || node.type === 'primitive_type') return namedType(source, node.text, [], node.line);
  return source.b.union(node.children.map((option) => lowerType(source, option)));
}

export function docType(source: Source, options: readonly DocType[]): Expr {
  const types = options.map(({ name, args }) =>
    namedType(
      source,
      name,
      args.map((arg) => docType(source, arg)),
    ),
  );
  return source.b.union(types);
}

function namedType(source: Source, name: string, args: readonly Expr[], line?: number): Expr {
  const { b, owner } = source;
  const template = source.templates.get(name);
  if (template !== undefined) return b.type(template);
  if (name === 'static' || name === '$this') return owner ? b.self(owner.index) : UNKNOWN;
  if (name === 'class-string') return b.classOf(args[0] ?? UNKNOWN);
  if (name === 'null' || name === 'void' || name === 'never') return NOTHING;
  if (SCALAR.test(name)) return OUTSIDE;
  if (/^\\?Generator$/.test(name)) return source.itemsOf(args[1] ?? args[0] ?? UNKNOWN);
  if (ITERABLE.test(name)) return source.itemsOf(args.at(-1) ?? UNKNOWN);
  if (/^(mixed|object|callable|\\?Closure)$|^[^\w\\]|^$/.test(name)) return UNKNOWN;
  const named = source.named('class', name);
  return b.type(line === undefined || name === 'self' ? named : b.usedAsType(named, line), args);
}

/** Puts the `@template` parameters in scope, until the caller restores `source.templates`. */
export function declareTemplates(source: Source, tags: readonly DocTag[]): Expr[] | undefined {
  const { b } = source;
  const declared = tags
    .filter(({ tag }) => /^template(-covariant|-contravariant)?$/.test(tag))
    .map(({ text }) => {
      const [, name = '', bound] = /^(\w*)(?:\s+(?:of|as)\s+(.*))?/.exec(text) ?? [];
      const bases = bound ? [docType(source, readDocType(bound).options)] : [];
      const parameter = b.ref(b.declare({ kind: 'typeParameter', name, bases }));
      source.templates = new Map(source.templates).set(name, parameter);
      return parameter;
    });
  return declared.length > 0 ? declared : undefined;
}
