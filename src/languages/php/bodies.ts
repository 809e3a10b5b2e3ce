// Statements and expressions.

import { methodKey, NOTHING, OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { tableOf } from '../syntax/tables.ts';
import {
  lowerClassName,
  lowerConstruction,
  lowerFunctionCall,
  lowerMember,
  lowerMethodCall,
  stringValue,
} from './calls.ts';
import { lowerClass, lowerConstants } from './classes.ts';
import { declareProperty, lowerClosure, lowerFunction } from './functions.ts';
import type { Source, Table } from './source.ts';
import { docTagsOf, docType, lowerType } from './types.ts';

/** A rule for a statement gives nothing. */
type Rule = (source: Source, node: SyntaxNode) => unknown;

const RULES: [types: string, rule: Rule][] = [
  ['variable_name', lowerVariable],
  ['name qualified_name', (source, node) => source.b.used(source.named('const', node.text), node.line)],
  ['string integer float boolean nowdoc string_content', () => OUTSIDE],
  ['encapsed_string heredoc cast_expression unary_op_expression', lowerScalar],
  ['null', () => NOTHING],
  [
    'parenthesized_expression clone_expression error_suppression_expression',
    (source, node) => source.lower(node.firstChild),
  ],
  ['member_call_expression nullsafe_member_call_expression scoped_call_expression', lowerMethodCall],
  ['function_call_expression', lowerFunctionCall],
  ['object_creation_expression', lowerConstruction],
  ['member_access_expression nullsafe_member_access_expression', lowerMember],
  ['scoped_property_access_expression class_constant_access_expression', lowerMember],
  ['subscript_expression', lowerSubscript],
  ['array_creation_expression', lowerArray],
  ['binary_expression', lowerBinary],
  ['conditional_expression', lowerConditional],
  ['match_expression', lowerMatch],
  ['assignment_expression reference_assignment_expression augmented_assignment_expression', lowerAssignment],
  ['anonymous_function arrow_function', lowerClosure],
  ['yield_expression', lowerYield],
  ['require_expression require_once_expression include_expression include_once_expression', lowerRequire],
  ['attribute', lowerAttribute],
  ['expression_statement', lowerExpressionStatement],
  [
    'return_statement',
    (source, node) => void source.body.returns.push(node.firstChild ? source.lower(node.firstChild) : NOTHING),
  ],
  ['if_statement else_if_clause while_statement', lowerIf],
  [
    'else_clause case_statement default_statement',
    (source, node) => source.b.branch(() => lowerChildren(source, node)),
  ],
  ['foreach_statement', lowerForeach],
  ['catch_clause', lowerCatch],
  ['namespace_definition', lowerNamespace],
  ['namespace_use_declaration', lowerUse],
  ['class_declaration interface_declaration trait_declaration enum_declaration', lowerClass],
  ['function_definition', lowerFunction],
  ['const_declaration enum_case', lowerConstants],
];

const RULE_BY_TYPE = tableOf(RULES);

export function lowerNode(source: Source, node: SyntaxNode): Expr {
  const value = (RULE_BY_TYPE.get(node.type) ?? lowerChildren)(source, node);
  return typeof value === 'number' ? value : UNKNOWN;
}

function lowerChildren(source: Source, node: SyntaxNode): void {
  for (const child of node.children) source.lower(child);
}

function lowerScalar(source: Source, node: SyntaxNode): Expr {
  lowerChildren(source, node);
  return /^(array|object)$/.test(node.field('type')?.text ?? '') ? UNKNOWN : OUTSIDE;
}

function lowerVariable({ b, owner }: Source, node: SyntaxNode): Expr {
  const name = node.text;
  if (name === '$this' && owner) return b.self(owner.index);
  return b.isBound(name) ? b.name(name) : UNKNOWN;
}

function lowerSubscript(source: Source, node: SyntaxNode): Expr {
  const { b } = source;
  const [object = UNKNOWN] = node.children.map((child) => source.lower(child));
  return b.first(source.elementOf(object), b.implied(b.call(b.member(object, methodKey('offsetGet'))), node.line));
}

function lowerArray(source: Source, node: SyntaxNode): Expr {
  const { b } = source;
  const entries = node.children.map((entry) => entry.children);
  const values = entries.map((parts) => parts.map((part) => source.lower(part)).at(-1) ?? UNKNOWN);
  // `[$object, 'method']` is how PHP passes a method.
  const method = entries.length === 2 && entries.flat().length === 2 ? stringValue(entries[1]?.[0]) : undefined;
  if (method) b.used(b.member(values[0] as Expr, methodKey(method)), node.line);
  return source.itemsOf(values.length > 0 ? b.union([...new Set(values)]) : UNKNOWN);
}

function lowerBinary(source: Source, node: SyntaxNode): Expr {
  const { b } = source;
  const [leftNode, rightNode] = node.children;
  const left = source.lower(leftNode);
  switch (node.field('operator')?.type) {
    case 'instanceof':
      b.usedAsType(lowerClassName(source, rightNode), node.line);
      return OUTSIDE;
    case '??':
      return b.union([left, source.lower(rightNode)]);
    case '&&':
    case 'and':
      assuming(source, leftNode, true, () => source.lower(rightNode));
      return OUTSIDE;
    case '||':
    case 'or':
      assuming(source, leftNode, false, () => source.lower(rightNode));
      return OUTSIDE;
    default:
      return source.lower(rightNode) === OUTSIDE ? OUTSIDE : left;
  }
}

/** Narrows, for the rest of the branch, what `instanceof` tests in a condition that came out so. */
function assume(source: Source, condition: SyntaxNode | undefined, holds: boolean): void {
  const operator = condition?.field('operator')?.type;
  const [left, right] = condition?.children ?? [];
  if (condition?.type === 'parenthesized_expression') assume(source, left, holds);
  else if (operator === '!') assume(source, left, !holds);
  else if (operator === (holds ? '&&' : '||')) for (const side of [left, right]) assume(source, side, holds);
  else if (operator === 'instanceof' && holds) narrow(source, left, source.b.type(lowerClassName(source, right)));
}

function narrow(source: Source, subject: SyntaxNode | undefined, type: Expr): void {
  if (subject && /^\$\w+(->\w+)*$/.test(subject.text)) source.b.narrow(source.lower(subject), type);
}

function assuming(source: Source, condition: SyntaxNode | undefined, holds: boolean, body: () => Expr): Expr {
  return source.b.branch(() => {
    assume(source, condition, holds);
    return body();
  });
}

function lowerConditional(source: Source, node: SyntaxNode): Expr {
  const condition = node.field('condition');
  const tested = source.lower(condition);
  const chosen = node.field('body')
    ? assuming(source, condition, true, () => source.lower(node.field('body')))
    : tested;
  return source.b.union([chosen, assuming(source, condition, false, () => source.lower(node.field('alternative')))]);
}

function lowerMatch(source: Source, node: SyntaxNode): Expr {
  source.lower(node.field('condition'));
  const arms = (node.field('body')?.children ?? []).map((arm) => {
    const conditions = arm.field('conditional_expressions');
    source.lower(conditions);
    return assuming(source, conditions?.firstChild, true, () => source.lower(arm.field('return_expression')));
  });
  return source.b.union(arms);
}

function lowerIf(source: Source, node: SyntaxNode): void {
  const condition = node.field('condition');
  const body = node.field('body');
  const last = body?.type === 'compound_statement' ? body.children.at(-1) : body;
  const exits = last?.type === 'return_statement' || last?.firstChild?.type === 'throw_expression';
  source.lower(condition);
  assuming(source, condition, true, () => {
    if (exits) source.b.exit();
    return source.lower(body);
  });
  for (const alternative of node.fields('alternative'))
    assuming(source, condition, false, () => source.lower(alternative));
  if (node.type === 'if_statement' && (exits || last?.type === 'continue_statement')) assume(source, condition, false);
}

function lowerAssignment(source: Source, node: SyntaxNode): Expr {
  const left = node.field('left');
  const value = source.lower(node.field('right'));
  const operator = node.field('operator')?.type;
  if (operator === undefined) assignTo(source, left, value);
  else if (operator === '??=') source.b.branch(() => assignTo(source, left, value));
  else return source.lower(left);
  return value;
}

function assignTo(source: Source, target: SyntaxNode | undefined, value: Expr): void {
  const { b, owner } = source;
  const isPush = target?.type === 'subscript_expression';
  const holder = isPush ? target.firstChild : target;
  const held = isPush ? source.itemsOf(value) : value;
  const property = /^(?:\$this->|(?:self|static)::\$)(\w+)$/.exec(holder?.text ?? '')?.[1];
  // An undeclared property is a base's, unless there is no base.
  if (property && owner && (owner.properties.has(`$${property}`) || owner.parent === UNKNOWN))
    b.addInferred(declareProperty(source, `$${property}`, undefined) as number, held);
  if (holder?.type === 'variable_name') b.bind(holder.text, held, { adds: isPush });
  if (target?.type === 'by_ref') assignTo(source, target.firstChild, value);
  else if (target?.type !== 'list_literal') source.lower(target);
  else for (const part of target.children) assignTo(source, part, source.elementOf(value));
}

/** `@var` gives a type to the variable that it names, or else to the one that the statement assigns. */
function lowerExpressionStatement(source: Source, node: SyntaxNode): void {
  const expression = node.firstChild;
  const assigned = expression?.type === 'assignment_expression' ? expression.firstChild?.text : undefined;
  const tags = docTagsOf(node).filter(({ tag }) => tag === 'var');
  const state = (isAssigned: boolean): void => {
    for (const { variable = assigned, type } of tags)
      if (variable && (variable === assigned) === isAssigned) source.b.bind(variable, docType(source, type));
  };
  state(false);
  source.lower(expression);
  state(true);
  const args = expression?.child('arguments')?.children.map((argument) => argument.firstChild) ?? [];
  if (expression?.field('function')?.text.endsWith('assert')) assume(source, args[0], true);
  else if (expression?.field('name')?.text === 'assertInstanceOf' && args[0]?.text.endsWith('::class'))
    narrow(source, args[1], source.b.type(lowerClassName(source, args[0].firstChild)));
}

function lowerForeach(source: Source, node: SyntaxNode): void {
  const { b } = source;
  const [subject, target, ...body] = node.children;
  const items = source.lower(subject);
  const iterator = b.implied(b.call(b.member(items, methodKey('getIterator'))), node.line);
  const element = b.first(source.elementOf(items), source.elementOf(iterator), UNKNOWN);
  b.branch(() => {
    const [key, value] = target?.type === 'pair' ? target.children : [undefined, target];
    assignTo(source, key, UNKNOWN);
    assignTo(source, value, element);
    for (const { tag, variable, type } of docTagsOf(node))
      if (tag === 'var' && variable) b.bind(variable, docType(source, type));
    for (const statement of body) source.lower(statement);
  });
}

function lowerCatch(source: Source, node: SyntaxNode): void {
  source.b.branch(() => {
    assignTo(source, node.field('name'), lowerType(source, node.field('type')));
    source.lower(node.field('body'));
  });
}

function lowerYield(source: Source, node: SyntaxNode): void {
  const entry = node.firstChild;
  if (entry?.type !== 'array_element_initializer') source.body.yields.push(source.elementOf(source.lower(entry)));
  else source.body.yields.push(entry.children.map((part) => source.lower(part)).at(-1) ?? UNKNOWN);
}

function lowerAttribute(source: Source, node: SyntaxNode): void {
  source.b.usedAsType(lowerClassName(source, node.firstChild), node.line);
  for (const argument of node.field('parameters')?.children ?? []) source.lower(argument.children.at(-1));
}

function lowerRequire(source: Source, node: SyntaxNode): void {
  const [, folder, path] = /^[(\s]*(__DIR__\s*\.\s*)?['"]([^'"$]+)['"][\s)]*$/.exec(node.firstChild?.text ?? '') ?? [];
  if (path) source.b.imported(source.b.module(folder ? `.${path}` : path), node.line);
  else lowerChildren(source, node);
}

function lowerNamespace(source: Source, node: SyntaxNode): void {
  source.enterNamespace(node.field('name')?.text ?? '');
  source.lower(node.field('body'));
}

function lowerUse(source: Source, node: SyntaxNode): void {
  const prefix = node.child('namespace_name')?.text;
  for (const clause of node.descendants('namespace_use_clause')) {
    const table = ((clause.field('type') ?? node.field('type'))?.text ?? 'class') as Table;
    const written = clause.firstChild?.text.replace(/^\\/, '') ?? '';
    const fullName = prefix ? `${prefix}\\${written}` : written;
    source.alias(table, clause.field('alias')?.text ?? written.slice(written.lastIndexOf('\\') + 1), fullName);
    source.b.imported(source.published(table, fullName), clause.line);
  }
}
