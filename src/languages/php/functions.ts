// Functions, methods and closures.
import { methodKey, UNKNOWN } from '../expressions.ts';
import type { Declaration, DeclarationIndex, Expr, Parameter, SymbolInfo } from '../facts.ts';
import { describe } from '../syntax/describe.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import type { Source } from './source.ts';
import { type DocTag, declaredType, declareTemplates, docTagsOf } from './types.ts';

export function lowerFunction(source: Source, node: SyntaxNode): void {
  const name = node.field('name')?.text ?? '';
  const index = source.b.declare(
    { kind: 'function', name },
    { kind: 'Function', ...describe(node, node.field('body')) },
  );
  source.publish('function', name, source.b.ref(index));
  lowerCallable(source, node, index, docTagsOf(node));
}

export function lowerMethod(source: Source, node: SyntaxNode): void {
  const { b, owner } = source;
  const name = node.field('name')?.text;
  if (!owner || !name) return;
  const tags = docTagsOf(node);
  const constructs = name === '__construct';
  const visibility = node.child('visibility_modifier')?.text ?? 'public';
  const isMarked =
    tags.some(({ tag }) => tag === 'test') || /\bTest\s*[,\]]/.test(node.field('attributes')?.text ?? '');
  const isTest = owner.holdsTests && visibility === 'public' && (name.startsWith('test') || isMarked);
  const declaration: Declaration = { kind: 'function', name };
  if (constructs || visibility === 'private') declaration.standalone = true;
  const info: SymbolInfo = { kind: isTest ? 'Test' : 'Function', ...describe(node, node.field('body')) };
  const index = b.declare(declaration, constructs ? { ...info, props: { constructs } } : info);
  b.addMember(owner.index, methodKey(name), b.ref(index));
  lowerCallable(source, node, index, tags);
  if (!isTest) return;
  const helpers = ['setUp', 'tearDown', 'setUpBeforeClass', ...dataProvidersOf(node, tags)];
  b.onBehalfOf(index, () => {
    for (const helper of helpers) b.implied(b.call(b.member(b.self(owner.index), methodKey(helper))), node.line);
  });
}

function dataProvidersOf(method: SyntaxNode, tags: readonly DocTag[]): string[] {
  const attributes = method.field('attributes')?.text ?? '';
  return [
    ...tags.filter(({ tag }) => tag === 'dataProvider').map(({ text }) => text.trim()),
    ...[...attributes.matchAll(/\bDataProvider\(['"](\w+)/g)].map(([, name]) => name as string),
  ];
}

/** `element` is what the function that it is passed to calls it with. */
export function lowerClosure(source: Source, node: SyntaxNode, element: Expr = UNKNOWN): Expr {
  const index = source.b.declare({ kind: 'function', name: '' });
  lowerCallable(source, node, index, [], element);
  return source.b.ref(index);
}

/** Pest's `it('works', function () {...})`. */
export function lowerPestTest(source: Source, call: SyntaxNode, name: string, body: SyntaxNode): void {
  const info: SymbolInfo = { kind: 'Test', line: call.line, endLine: call.endLine, props: { titles: [name] } };
  lowerCallable(source, body, source.b.declare({ kind: 'function', name }, info), []);
}

function lowerCallable(
  source: Source,
  node: SyntaxNode,
  index: DeclarationIndex,
  tags: readonly DocTag[],
  element = UNKNOWN,
): void {
  const { b, body: outer, templates } = source;
  const declaration = b.declaration(index);
  const body = { returns: [] as Expr[], yields: [] as Expr[] };
  source.body = body;
  b.inside(index, () => {
    source.lower(node.field('attributes'));
    declaration.typeParameters = declareTemplates(source, tags);
    const parameters = node.field('parameters')?.children ?? [];
    declaration.parameters = parameters.map((parameter) => lowerParameter(source, parameter, tags, element));
    declaration.type = declaredType(
      source,
      node.field('return_type'),
      tags.findLast(({ tag }) => tag === 'return'),
    );
    const value = source.lower(node.field('body'));
    if (node.type === 'arrow_function') declaration.inferred = value;
    else if (body.yields.length > 0) declaration.inferred = source.itemsOf(b.union(body.yields));
    else if (body.returns.length > 0) declaration.inferred = b.union(body.returns);
  });
  source.body = outer;
  source.templates = templates;
}

function lowerParameter(source: Source, node: SyntaxNode, tags: readonly DocTag[], element: Expr): Parameter {
  const { b } = source;
  const name = node.field('name')?.text.replace('&', '') ?? '';
  const tag = tags.findLast((each) => each.tag === 'param' && each.variable === name);
  const type = declaredType(source, node.field('type'), tag);
  const fallback = node.field('default_value');
  const rest = node.type === 'variadic_parameter';
  source.lower(fallback);
  source.lower(node.field('attributes'));
  // A parameter's type is checked on entry only, so the variable may later hold anything.
  b.bind(name, rest ? source.itemsOf(type ?? UNKNOWN) : (type ?? element));
  if (node.type === 'property_promotion_parameter') declareProperty(source, name, type);
  return { name: name.slice(1), type: type ?? UNKNOWN, optional: fallback !== undefined, rest };
}

export function declareProperty(source: Source, name: string, type: Expr | undefined): DeclarationIndex | undefined {
  const { b, owner } = source;
  if (!owner) return undefined;
  const known = owner.properties.get(name);
  const index = known ?? b.declare({ kind: 'variable', name });
  b.declaration(index).type ??= type;
  if (known === undefined) b.addMember(owner.index, name, b.ref(index));
  owner.properties.set(name, index);
  return index;
}
