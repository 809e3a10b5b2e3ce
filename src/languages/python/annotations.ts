// Type annotations and type variables.
import { NOTHING, OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr, Parameter } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { containerOf, tupleOf } from './protocols.ts';
import type { Source } from './source.ts';
import { stringValue } from './text.ts';

const PLAIN_TYPES = new Map([
  ...['str', 'int', 'float', 'bool', 'bytes', 'complex'].map((name) => [name, OUTSIDE] as const),
  ...['Any', 'object', 'type', 'Callable', 'Final', 'ClassVar'].map((name) => [name, UNKNOWN] as const),
  ...['NoReturn', 'Never'].map((name) => [name, NOTHING] as const),
]);

/** Each stands for its first argument. */
const QUALIFIERS = new Set('Optional Annotated ClassVar Final InitVar Required NotRequired ReadOnly Mapped'.split(' '));

/** A type variable that another file defines is known only by the customary shape of its name. */
const TYPE_VARIABLE_NAME = /^_?(?:[A-Z][A-Z\d]?|T[A-Z][a-z]\w*|\w*[a-z]T)(?:_co|_contra)?$/;

/** `line` stands in for the lines of nodes that were parsed out of a string. */
export function lowerType(source: Source, node: SyntaxNode | undefined, line?: number): Expr {
  switch (node?.type) {
    case 'type':
    case 'parenthesized_expression':
    case 'expression_statement':
      return lowerType(source, node.firstChild, line);
    case 'none':
      return NOTHING;
    case 'identifier':
    case 'attribute':
      return lowerNamedType(source, node, line);
    case 'union_type':
    case 'binary_operator':
      return source.b.union(node.children.map((side) => lowerType(source, side, line)));
    case 'generic_type':
    case 'subscript':
      return lowerGeneric(source, node, line);
    case 'string':
      return lowerType(source, unquoted(source, node), line ?? node.line);
    default:
      return UNKNOWN;
  }
}

function unquoted(source: Source, node: SyntaxNode): SyntaxNode | undefined {
  const root = source.parse(`(${stringValue(node) ?? ''})`);
  return root.hasError ? undefined : root.firstChild;
}

function lowerNamedType(source: Source, node: SyntaxNode, line: number | undefined): Expr {
  const name = source.lastName(node);
  const owner = source.frame.nearestClass;
  if (name === 'Self' && owner) return source.b.self(owner.declaration);
  const plain = PLAIN_TYPES.get(name);
  return plain !== undefined && isStandard(source, node) ? plain : source.b.type(typeName(source, node, line));
}

/** Projects have classes of their own named `Type`, `Tuple`, `Union` or `Literal`. */
export function isStandard(source: Source, node: SyntaxNode | undefined): boolean {
  const origin = source.originOf(node);
  return origin !== undefined && /^\w+$|typing|compat|^(collections|dataclasses|sqlalchemy)\./.test(origin);
}

function typeName(source: Source, node: SyntaxNode | undefined, line: number | undefined): Expr {
  return node ? source.b.usedAsType(dottedName(source, node), line ?? node.endLine) : UNKNOWN;
}

function dottedName(source: Source, node: SyntaxNode | undefined): Expr {
  if (node?.type === 'identifier') return source.b.name(node.text);
  if (node?.type !== 'attribute') return UNKNOWN;
  return source.b.member(dottedName(source, node.firstChild), source.lastName(node));
}

export function typeArgumentsOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type === 'subscript') return node.children.slice(1);
  return (node.child('type_parameter')?.children ?? []).map((argument) => argument.firstChild ?? argument);
}

function lowerGeneric(source: Source, node: SyntaxNode, line: number | undefined): Expr {
  const { b } = source;
  const args = typeArgumentsOf(node);
  const lower = (argument: SyntaxNode | undefined): Expr => lowerType(source, argument, line);
  const form = isStandard(source, node.firstChild) ? source.lastName(node) : '';
  if (QUALIFIERS.has(form)) {
    // The metadata of `Annotated` is ordinary code, as in `Depends(get_user)`.
    if (line === undefined) for (const metadata of args.slice(1)) source.value(metadata);
    return lower(args[0]);
  }
  switch (form) {
    case 'Union':
      return b.union(args.map(lower));
    case 'Literal':
    case 'TypeGuard':
    case 'TypeIs':
      return OUTSIDE;
    case 'type':
    case 'Type':
      return b.classOf(lower(args[0]));
    case 'tuple':
    case 'Tuple':
      return args[1]?.type === 'ellipsis' ? containerOf(b, 'tuple', lower(args[0])) : tupleOf(b, args.map(lower));
    case 'Callable': {
      const parameters: Parameter[] =
        args[0]?.type === 'list'
          ? args[0].children.map((each) => ({ name: '', type: lower(each) }))
          : [{ name: '', type: UNKNOWN, rest: true }];
      return b.ref(b.declare({ kind: 'function', name: '', parameters, type: lower(args[1]) }));
    }
    default:
      return b.type(typeName(source, node.firstChild, line), args.map(lower));
  }
}

/** What a function with this result annotation proves of its first argument. */
export function lowerGuard(source: Source, annotation: SyntaxNode | undefined): Expr | undefined {
  const inner = annotation?.firstChild;
  if (!inner || !['TypeGuard', 'TypeIs'].includes(source.lastName(inner))) return undefined;
  return lowerType(source, typeArgumentsOf(inner)[0]);
}

/** Declares the `[T, U: Bound]` of a definition in the current scope. */
export function declareTypeParameters(source: Source, list: SyntaxNode | undefined): Expr[] {
  const { b } = source;
  return (list?.children ?? []).map((parameter) => {
    const name = parameter.descendants('identifier')[0]?.text ?? '';
    const bound = parameter.child('constrained_type')?.children[1];
    const variable = b.ref(b.declare({ kind: 'typeParameter', name, bases: bound ? [lowerType(source, bound)] : [] }));
    b.bind(name, variable);
    return variable;
  });
}

/** The names of the older kind of type variable, `T = TypeVar("T")`, in these annotations, in order of appearance. */
export function typeVariablesIn(source: Source, annotations: readonly (SyntaxNode | undefined)[]): string[] {
  if (!annotations.some(Boolean)) return [];
  const words = annotations.flatMap((annotation) => annotation?.text.match(/(?<![.\w])_?[A-Z]\w*/g) ?? []);
  const isVariable = (word: string): boolean =>
    source.typeVariables.has(word) || (source.origins.has(word) && TYPE_VARIABLE_NAME.test(word));
  return [...new Set(words.filter(isVariable))];
}
