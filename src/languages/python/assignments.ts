// Assignment statements, and the variables, aliases and type variables that they declare.
import { UNKNOWN } from '../expressions.ts';
import type { Declaration, DeclarationIndex, Expr, SymbolInfo } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { declareTypeParameters, isStandard, lowerType, typeVariablesIn } from './annotations.ts';
import { lowerNamedLambda } from './functions.ts';
import { lowerInPlace } from './operators.ts';
import type { Source } from './source.ts';
import { assignTo, changeItem, unpack } from './targets.ts';
import { argumentsOf, keywordArgument, stringValues } from './text.ts';

const LONGEST_SIGNATURE = 120;
const CLASS_LIKE_NAME = /^_*[A-Z]/;

export function lowerAssignment(source: Source, node: SyntaxNode): void {
  const targets = [node.firstChild as SyntaxNode];
  let right = node.field('right');
  for (; right?.type === 'assignment'; right = right.field('right')) targets.push(right.firstChild as SyntaxNode);
  const name = targets.length === 1 && targets[0]?.type === 'identifier' ? targets[0].text : undefined;
  if (name && right && lowerDefinition(source, node, name, right)) return;
  if (source.frame.kind !== 'function') {
    lowerVariables(source, node, targets, right);
    return;
  }
  const type = annotationOf(source, node);
  const value = right ? source.value(right, () => type ?? UNKNOWN) : UNKNOWN;
  for (const target of targets) assignTo(source, target, value, type);
}

function annotationOf(source: Source, assignment: SyntaxNode): Expr | undefined {
  const type = lowerType(source, assignment.field('type'));
  return type === UNKNOWN ? undefined : type;
}

/** Lowers the assignments that define something other than a variable, and says whether this was one. */
function lowerDefinition(source: Source, node: SyntaxNode, name: string, right: SyntaxNode): boolean {
  if (right.type === 'lambda' && !node.field('type')) lowerNamedLambda(source, right, name, symbolOf(node, 'Function'));
  else if (name === '__all__') listExports(source, right, false);
  else if (!CLASS_LIKE_NAME.test(name)) return false;
  else if (right.type === 'call' && source.lastName(right) === 'TypeVar') declareTypeVariable(source, name, right);
  else if (source.lastName(node.field('type')) === 'TypeAlias' || (/[a-z]/.test(name) && isType(source, right)))
    declareAlias(source, node, name, right, undefined);
  else return false;
  return true;
}

function isType(source: Source, node: SyntaxNode): boolean {
  if (node.type === 'subscript') return isStandard(source, node.firstChild);
  if (node.type === 'parenthesized_expression') return node.children.every((inner) => isType(source, inner));
  if (node.type !== 'binary_operator' || node.field('operator')?.type !== '|') return false;
  const isTypeName = (side: SyntaxNode): boolean => side.type !== 'call' && /[a-z]/.test(source.lastName(side));
  return node.children.every((side) => side.type === 'none' || isTypeName(side) || isType(source, side));
}

function symbolOf(statement: SyntaxNode, kind: SymbolInfo['kind']): SymbolInfo {
  const signature = statement.text.slice(0, LONGEST_SIGNATURE).split('\n', 1)[0];
  return { kind, line: statement.line, endLine: statement.endLine, signature };
}

/** Variables of a file or class are nodes, and what their first value refers to counts for them. */
function lowerVariables(source: Source, node: SyntaxNode, targets: SyntaxNode[], right: SyntaxNode | undefined): void {
  const { b, frame } = source;
  const first = targets[0]?.type === 'identifier' ? declareVariable(source, node, targets[0].text) : undefined;
  const [type, value] = b.onBehalfOf(first ?? frame.declaration, () => {
    const declared = annotationOf(source, node);
    return [declared, right ? source.value(right, () => declared ?? UNKNOWN) : UNKNOWN] as const;
  });
  for (const pattern of targets) {
    unpack(source, pattern, value, (target, part) => {
      if (target.type !== 'identifier') return assignTo(source, target, part, type);
      const name = target.text;
      const variable = target.is(targets[0]) ? first : declareVariable(source, node, name);
      // `f = wrap(f)`, or a fallback for a failed import, leaves the name its meaning.
      if (variable === undefined) return b.bind(name, part, { adds: true });
      const declaration = b.declaration(variable);
      declaration.type = type ?? declaration.type;
      declaration.inferred = frame.isEnum && !name.startsWith('_') ? b.type(b.ref(frame.declaration)) : part;
      b.bind(name, b.ref(variable));
    });
  }
}

/** Each assignment has a declaration, so that a script's variable may change its type, but they share one node. */
function declareVariable(source: Source, statement: SyntaxNode, name: string): DeclarationIndex | undefined {
  const { b, frame } = source;
  if (frame.defined.has(name)) return undefined;
  const before = frame.variables.get(name);
  const declaration: Declaration = { kind: 'variable', name };
  if (before !== undefined)
    Object.assign(declaration, { localId: frame.prefix + name, type: b.declaration(before).type });
  const variable = b.declare(declaration, before === undefined ? symbolOf(statement, 'Variable') : undefined);
  frame.variables.set(name, variable);
  return variable;
}

function declareTypeVariable(source: Source, name: string, call: SyntaxNode): void {
  const { b } = source;
  const bound = keywordArgument(call, 'bound');
  const choices = argumentsOf(call).filter((each, index) => index > 0 && each.type !== 'keyword_argument');
  const bases = (bound ? [bound] : choices).map((each) => lowerType(source, each));
  b.bind(name, b.ref(b.declare({ kind: 'typeParameter', name, bases })));
  source.typeVariables.add(name);
}

function declareAlias(
  source: Source,
  node: SyntaxNode,
  name: string,
  type: SyntaxNode | undefined,
  parameters: SyntaxNode | undefined,
): void {
  const { b } = source;
  const alias: Declaration = { kind: 'alias', name };
  const index = b.declare(alias, source.frame.kind === 'function' ? undefined : symbolOf(node, 'Type'));
  b.bind(name, b.ref(index));
  b.onBehalfOf(index, () =>
    b.block(() => {
      const implicit = typeVariablesIn(source, [type]).map((variable) => b.name(variable));
      alias.typeParameters = parameters ? declareTypeParameters(source, parameters) : implicit;
      alias.type = lowerType(source, type);
    }),
  );
}

/** `type Name[T] = ...`. The grammar reads `type(x).y = z` as one too. */
export function lowerTypeStatement(source: Source, node: SyntaxNode): void {
  const left = node.field('left')?.firstChild;
  const right = node.field('right');
  if (left?.type !== 'identifier' && left?.type !== 'generic_type') source.value(node);
  else declareAlias(source, node, (left.firstChild ?? left).text, right, left.child('type_parameter'));
}

export function lowerAugmentedAssignment(source: Source, node: SyntaxNode): void {
  const left = node.firstChild as SyntaxNode;
  const right = node.field('right');
  const operator = node.field('operator');
  if (right && left.text === '__all__') listExports(source, right, true);
  else if (left.type === 'subscript') {
    changeItem(source, left, '__setitem__');
    source.value(right);
  } else if (operator) lowerInPlace(source, source.value(left), operator, source.value(right));
}

/** A computed `__all__` is not followed: then all public names pass through `import *`. */
export function listExports(source: Source, list: SyntaxNode, adds: boolean): void {
  const { b } = source;
  source.value(list);
  const names = stringValues(list);
  const isLiteral =
    list.type === 'string' || (/list$|^tuple$/.test(list.type) && names.length === list.children.length);
  if (!isLiteral) b.wildcardKeys = undefined;
  else if (adds) b.wildcardKeys = b.wildcardKeys?.concat(names);
  else b.wildcardKeys = names;
}
