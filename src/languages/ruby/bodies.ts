// Expressions, which in Ruby is everything.

import { NOTHING, OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { tableOf } from '../syntax/tables.ts';
import { lowerBlock, lowerCall, lowerSuper, send } from './calls.ts';
import { lowerClass, lowerConstant, lowerMethod, lowerSingletonClass } from './definitions.ts';
import { addAlias } from './macros.ts';
import type { Source } from './source.ts';

/** A rule for a definition gives nothing. */
type Rule = (source: Source, node: SyntaxNode) => unknown;

const RULES: [types: string, rule: Rule][] = [
  ['identifier', lowerIdentifier],
  ['call', lowerCall],
  ['constant scope_resolution', lowerConstantUse],
  ['instance_variable class_variable', lowerInstanceVariable],
  ['self', (source) => source.self],
  ['super', lowerSuper],
  ['nil', () => NOTHING],
  ['integer float true false simple_symbol hash_key_symbol string_content string_array symbol_array', () => OUTSIDE],
  ['string heredoc_body heredoc_beginning regex delimited_symbol range unary chained_string', lowerScalar],
  ['program body_statement block_body begin parenthesized_statements then else do', lowerSequence],
  ['array right_assignment_list', (source, node) => source.container('Array', anyOf(source, node.children))],
  ['hash', lowerHash],
  ['pair', lowerPair],
  ['splat_argument', (source, node) => source.elementOf(source.lower(node.firstChild))],
  ['element_reference', (source, node) => operate(source, node, '[]')],
  ['binary', lowerBinary],
  ['assignment operator_assignment', lowerAssignment],
  ['if elsif unless conditional if_modifier unless_modifier', lowerIf],
  ['case', lowerCase],
  ['in_clause', lowerPatternClause],
  ['for', lowerFor],
  ['rescue', lowerRescue],
  ['lambda', (source, node) => void lowerBlock(source, node, () => UNKNOWN)],
  ['block', (source, node) => source.lower(node.field('body'))],
  ['return', lowerReturn],
  ['yield', lowerYield],
  ['class module', lowerClass],
  ['singleton_class', lowerSingletonClass],
  ['method singleton_method', lowerMethod],
  [
    'alias',
    (source, node) =>
      addAlias(
        source,
        ...(['name', 'alias'].map((field) => node.field(field)?.text.replace(/^:/, '')) as [string, string]),
      ),
  ],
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
  return OUTSIDE;
}

function lowerSequence(source: Source, node: SyntaxNode): Expr {
  let value = NOTHING;
  for (const child of node.children) {
    const next = source.lower(child);
    if (child.type !== 'rescue' && child.type !== 'ensure' && child.type !== 'heredoc_body') value = next;
  }
  return value;
}

function anyOf(source: Source, nodes: readonly SyntaxNode[]): Expr {
  return nodes.length === 0 ? UNKNOWN : source.b.union([...new Set(nodes.map((node) => source.lower(node)))]);
}

function lowerIdentifier(source: Source, node: SyntaxNode): Expr {
  const name = node.text;
  return source.place.locals.has(name) ? source.b.name(name) : send(source, undefined, name, node.line);
}

function lowerConstantUse(source: Source, node: SyntaxNode): Expr {
  const written = node.text;
  if (/^(::)?([A-Z]\w*::)*[A-Z]\w*$/.test(written))
    return source.b.used(source.autoloaded(written, node.line), node.line);
  return source.b.used(source.b.member(source.lower(node.field('scope')), `::${node.field('name')?.text}`), node.line);
}

function lowerInstanceVariable(source: Source, node: SyntaxNode): Expr {
  return source.place.owner ? source.b.member(source.self, node.text) : UNKNOWN;
}

function lowerHash(source: Source, node: SyntaxNode): Expr {
  return source.container('Hash', UNKNOWN, anyOf(source, node.children));
}

/** Gives the value. `{ name: }` is short for `{ name: name }`. */
function lowerPair(source: Source, node: SyntaxNode): Expr {
  const [key, value] = node.children;
  source.lower(key);
  return key && !value ? lowerIdentifier(source, key) : source.lower(value);
}

/** An operator is a method of its first operand. */
function operate(source: Source, node: SyntaxNode, method: string): Expr {
  const [receiver = UNKNOWN] = node.children.map((operand) => source.lower(operand));
  return receiver === OUTSIDE ? OUTSIDE : source.b.implied(source.b.call(source.b.member(receiver, method)), node.line);
}

function lowerBinary(source: Source, node: SyntaxNode): Expr {
  const operator = node.field('operator')?.type ?? '';
  const [left, right] = node.children;
  if (operator === '||' || operator === 'or')
    return source.b.union([source.lower(left), source.b.branch(() => source.lower(right))]);
  if (operator === '&&' || operator === 'and') {
    source.lower(left);
    return assuming(source, left, right);
  }
  if (operator !== '<<' || !left) return operate(source, node, operator);
  const receiver = source.lower(left);
  const item = source.lower(right);
  noteContent(source, left, source.container('Array', item));
  return source.b.implied(source.b.call(source.b.member(receiver, operator)), node.line);
}

function lowerAssignment(source: Source, node: SyntaxNode): Expr {
  const { b } = source;
  const left = node.field('left');
  if (left?.type === 'constant' || left?.type === 'scope_resolution') {
    lowerConstant(source, node, left.text);
    return UNKNOWN;
  }
  const operator = node.field('operator')?.type;
  const isNew = left?.type === 'identifier' && !source.place.locals.has(left.text);
  const before = operator && !isNew && left?.type !== 'element_reference' ? source.lower(left) : NOTHING;
  const right = source.lower(node.field('right'));
  const isMemo = operator === '||=' && left?.type !== 'identifier';
  const value = !operator || isMemo ? right : operator === '||=' ? b.union([before, right]) : before;
  if (!operator || operator === '||=' || left?.type !== 'instance_variable') assignTo(source, left, value);
  return value;
}

function assignTo(source: Source, target: SyntaxNode | undefined, value: Expr): void {
  switch (target?.type) {
    case 'identifier':
      source.bind(target.text, value);
      break;
    case 'instance_variable':
    case 'class_variable':
      setVariable(source, target.text, value);
      break;
    case 'call': {
      const name = target.field('method')?.text;
      const receiver = target.field('receiver');
      send(source, source.lower(receiver), `${name}=`, target.endLine);
      if (receiver?.type === 'self') setVariable(source, `@${name}`, value);
      break;
    }
    case 'element_reference':
      operate(source, target, '[]=');
      noteContent(source, target.firstChild, source.container('Hash', UNKNOWN, value));
      break;
    default:
      for (const part of target?.children ?? []) assignTo(source, part, UNKNOWN);
  }
}

/** What is put into a collection shows what one that started empty holds. */
function noteContent(source: Source, collection: SyntaxNode | undefined, filled: Expr): void {
  const name = collection?.text ?? '';
  if (source.place.locals.has(name)) source.bind(name, source.b.union([source.b.name(name), filled]));
  const variable = source.place.owner?.variables.get(source.keyOfVariable(name.replace(/^@?/, '@')));
  if (variable !== undefined && !source.place.locals.has(name)) source.b.addInferred(variable, filled);
}

function setVariable(source: Source, name: string, value: Expr): void {
  const variable = source.variable(name);
  if (variable !== undefined) source.b.addInferred(variable, value);
}

/** Lowers code that runs if the condition holds. */
function assuming(source: Source, condition: SyntaxNode | undefined, body: SyntaxNode | undefined): Expr {
  const [, variable, type] =
    /^(\w+)\.(?:is_a|kind_of|instance_of)\?[( ]([\w:]+)/.exec(condition?.text.slice(0, 200) ?? '') ?? [];
  return narrowing(source, condition?.text.includes('||') ? undefined : variable, type ? [type] : [], body);
}

function narrowing(
  source: Source,
  variable: string | undefined,
  classes: readonly string[],
  body: SyntaxNode | undefined,
): Expr {
  const { b } = source;
  return b.branch(() => {
    if (variable && source.place.locals.has(variable) && classes.length > 0)
      b.narrow(b.name(variable), b.union(classes.map((name) => b.type(source.constant(name)))));
    return body ? source.lower(body) : NOTHING;
  });
}

function lowerIf(source: Source, node: SyntaxNode): Expr {
  const condition = node.field('condition');
  const isNegated = node.type.startsWith('unless');
  source.lower(condition);
  const chosen = assuming(source, isNegated ? undefined : condition, node.field('consequence') ?? node.field('body'));
  return source.b.union([chosen, assuming(source, isNegated ? condition : undefined, node.field('alternative'))]);
}

function lowerCase(source: Source, node: SyntaxNode): Expr {
  const subject = node.field('value');
  source.lower(subject);
  const arms = node.children.filter((arm) => !arm.is(subject));
  const values = arms.map((arm) => {
    const patterns = arm.fields('pattern').filter((pattern) => pattern.isNamed);
    for (const pattern of patterns) source.lower(pattern);
    const classes = patterns.map((pattern) => pattern.text).filter((text) => /^(\w*::)*[A-Z]([a-z]\w*)?$/.test(text));
    return narrowing(source, subject?.text, classes, arm.type === 'when' ? arm.field('body') : arm);
  });
  return source.b.union(values);
}

function lowerPatternClause(source: Source, node: SyntaxNode): void {
  const pattern = node.field('pattern');
  const names = pattern?.type === 'identifier' ? [pattern] : pattern?.descendants('identifier', 'hash_key_symbol');
  for (const name of names ?? []) source.bind(name.text, UNKNOWN);
  source.b.branch(() => lowerChildren(source, node));
}

function lowerFor(source: Source, node: SyntaxNode): void {
  assignTo(source, node.field('pattern'), source.elementOf(source.lower(node.field('value')?.firstChild)));
  source.b.branch(() => source.lower(node.field('body')));
}

function lowerRescue(source: Source, node: SyntaxNode): void {
  const classes = (node.field('exceptions')?.children ?? []).map((each) => source.b.type(source.lower(each)));
  source.b.branch(() => {
    assignTo(source, node.field('variable')?.firstChild, classes.length > 0 ? source.b.union(classes) : UNKNOWN);
    source.lower(node.field('body'));
  });
}

function lowerReturn(source: Source, node: SyntaxNode): Expr {
  const values = (node.firstChild?.children ?? []).map((value) => source.lower(value));
  source.place.method?.returns.push(values.length > 1 ? UNKNOWN : (values[0] ?? NOTHING));
  return NOTHING;
}

function lowerYield(source: Source, node: SyntaxNode): void {
  const yields = source.place.method?.yields ?? [];
  for (const [position, value] of (node.firstChild?.children ?? []).entries()) {
    yields[position] ??= [];
    yields[position].push(source.lower(value));
  }
}
