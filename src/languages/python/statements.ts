// Statements and the flow of control.
import { UNKNOWN } from '../expressions.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { listExports, lowerAssignment, lowerAugmentedAssignment, lowerTypeStatement } from './assignments.ts';
import { lowerClass } from './classes.ts';
import { assume, type Condition, lowerCondition } from './conditions.ts';
import { lowerFunction } from './functions.ts';
import { lowerFromImport, lowerImport } from './imports.ts';
import { lowerPattern } from './patterns.ts';
import { awaited, invoke } from './protocols.ts';
import type { Ending, Source } from './source.ts';
import { assignTo, changeItem } from './targets.ts';
import { argumentsOf } from './text.ts';
import { lowerIteration } from './values.ts';

export function lowerBlock(source: Source, block: SyntaxNode | undefined): Ending {
  let ending: Ending = 'continues';
  for (const statement of block?.children ?? []) {
    const next = lowerStatement(source, statement);
    if (ending === 'continues') ending = next;
  }
  return ending;
}

function lowerStatement(source: Source, node: SyntaxNode): Ending {
  switch (node.type) {
    case 'return_statement':
      if (node.firstChild) source.frame.returns.push(source.value(node.firstChild));
      return 'exits';
    case 'raise_statement':
      lowerRaise(source, node);
      return 'exits';
    case 'break_statement':
    case 'continue_statement':
      return 'jumps';
    case 'if_statement':
      return lowerIf(source, [node, ...node.fields('alternative')]);
    case 'with_statement':
      return lowerWith(source, node);
    default:
      lowerPlainStatement(source, node);
      return 'continues';
  }
}

/** Those after which the block runs on. */
function lowerPlainStatement(source: Source, node: SyntaxNode): void {
  const lower = PLAIN_STATEMENTS.get(node.type);
  if (lower) lower(source, node);
  else source.value(node);
}

const PLAIN_STATEMENTS = new Map<string, (source: Source, node: SyntaxNode) => unknown>([
  ['expression_statement', lowerExpressionStatement],
  ['assignment', lowerAssignment],
  ['augmented_assignment', lowerAugmentedAssignment],
  ['assert_statement', lowerAssert],
  ['function_definition', (source, node) => lowerFunction(source, node, node)],
  ['class_definition', (source, node) => lowerClass(source, node, node)],
  ['decorated_definition', lowerDecorated],
  ['import_statement', lowerImport],
  ['import_from_statement', lowerFromImport],
  ['future_import_statement', () => undefined],
  ['for_statement', lowerLoop],
  ['while_statement', lowerLoop],
  ['try_statement', lowerTry],
  ['match_statement', lowerMatch],
  ['type_alias_statement', lowerTypeStatement],
  ['delete_statement', lowerDelete],
  ['global_statement', lowerOuterNames],
  ['nonlocal_statement', lowerOuterNames],
  // What could not be parsed as a whole often holds statements that could.
  ['ERROR', lowerBlock],
  ['block', lowerBlock],
]);

function lowerExpressionStatement(source: Source, node: SyntaxNode): void {
  for (const child of node.children) {
    const extendsExports = source.frame.kind === 'file' && /^__all__\.(extend|append)\(/.test(child.text);
    const [names] = extendsExports ? argumentsOf(child) : [];
    if (names) listExports(source, names, true);
    else lowerPlainStatement(source, child);
  }
}

function lowerDecorated(source: Source, whole: SyntaxNode): void {
  const node = whole.field('definition');
  if (node) (node.type === 'class_definition' ? lowerClass : lowerFunction)(source, node, whole);
}

function lowerAssert(source: Source, node: SyntaxNode): void {
  const [test, message] = node.children;
  assume(source, lowerCondition(source, test).whenTrue);
  source.value(message);
}

/** `raise Failure` makes an instance, as `raise Failure()` does. */
function lowerRaise(source: Source, node: SyntaxNode): void {
  for (const child of node.children) {
    const value = source.value(child);
    if (child.type !== 'call' && /^[A-Z]/.test(source.lastName(child)))
      source.b.implied(source.b.call(value), child.line);
  }
}

function lowerBranch(source: Source, proofs: Condition['whenTrue'], body: () => Ending): Ending {
  return source.b.branch(() => {
    assume(source, proofs);
    const ending = body();
    if (ending === 'exits') source.b.exit();
    return ending;
  });
}

function lowerIf(source: Source, clauses: readonly SyntaxNode[]): Ending {
  const endings: Ending[] = [];
  const afterwards: Condition['whenTrue'][] = [];
  // What each failed test proves holds for the clauses after it.
  source.b.branch(() => {
    for (const clause of clauses) {
      const { whenTrue, whenFalse } = lowerCondition(source, clause.field('condition'));
      const body = clause.field('consequence') ?? clause.field('body');
      endings.push(lowerBranch(source, whenTrue, () => source.block(body)));
      assume(source, whenFalse);
      if (!endings.includes('continues')) afterwards.push(whenFalse);
      else if (clauses.length === 2 && endings.length === 1) afterwards.push(whenTrue);
    }
  });
  const hasElse = clauses.at(-1)?.type === 'else_clause';
  const onlyFirstContinues = hasElse && endings[1] !== 'continues';
  if (endings[0] !== 'continues' || onlyFirstContinues) for (const proofs of afterwards) assume(source, proofs);
  if (!hasElse || endings.includes('continues')) return 'continues';
  return endings.includes('jumps') ? 'jumps' : 'exits';
}

function lowerLoop(source: Source, node: SyntaxNode): void {
  const item = node.type === 'for_statement' ? lowerIteration(source, node) : UNKNOWN;
  lowerBranch(source, lowerCondition(source, node.field('condition')).whenTrue, () => {
    assignTo(source, node.field('left'), item);
    return source.block(node.field('body'));
  });
  const otherwise = node.field('alternative');
  if (otherwise) lowerBranch(source, [], () => source.block(otherwise.field('body')));
}

/** Handlers see what the body assigned, so the body is no branch. */
function lowerTry(source: Source, node: SyntaxNode): void {
  for (const part of node.children) {
    if (part.type === 'block' || part.type === 'ERROR') source.block(part);
    else if (part.type === 'finally_clause') source.block(part.child('block'));
    else lowerBranch(source, [], () => lowerHandler(source, part));
  }
}

function lowerHandler(source: Source, clause: SyntaxNode): Ending {
  const { b } = source;
  for (const caught of clause.fields('value')) {
    const classes = caught.type === 'as_pattern' ? caught.firstChild : caught;
    const each = classes?.type === 'tuple' ? classes.children : [classes];
    assignTo(source, caught.field('alias'), b.union(each.map((named) => b.type(source.value(named)))));
  }
  return source.block(clause.child('block'));
}

function lowerWith(source: Source, node: SyntaxNode): Ending {
  const { b } = source;
  const isAsync = node.child('async') !== undefined;
  for (const item of node.child('with_clause')?.children ?? []) {
    let written = item.firstChild;
    if (written?.type === 'parenthesized_expression') written = written.firstChild;
    const manager = source.value(written?.type === 'as_pattern' ? written.firstChild : written);
    const entered = invoke(b, manager, isAsync ? '__aenter__' : '__enter__', [], item.line);
    invoke(b, manager, isAsync ? '__aexit__' : '__exit__', [], item.line);
    assignTo(source, written?.field('alias'), isAsync ? awaited(b, entered) : entered);
  }
  // A manager may swallow what the body raises.
  source.block(node.field('body'));
  return 'continues';
}

function lowerMatch(source: Source, node: SyntaxNode): void {
  const subjects = node.fields('subject').map((subject) => source.value(subject));
  for (const clause of node.field('body')?.children ?? []) {
    lowerBranch(source, [], () => {
      const patterns = clause.children.filter((child) => child.type === 'case_pattern');
      for (const [index, pattern] of patterns.entries())
        lowerPattern(source, pattern, patterns.length === subjects.length ? (subjects[index] ?? UNKNOWN) : UNKNOWN);
      assume(source, lowerCondition(source, clause.field('guard')?.firstChild).whenTrue);
      return source.block(clause.field('consequence'));
    });
  }
}

function lowerDelete(source: Source, node: SyntaxNode): void {
  const list = node.firstChild?.type === 'expression_list' ? node.firstChild : node;
  for (const target of list.children) {
    if (target.type === 'subscript') changeItem(source, target, '__delitem__');
    else source.value(target);
  }
}

function lowerOuterNames(source: Source, node: SyntaxNode): void {
  const kind = node.type === 'global_statement' ? 'global' : 'nonlocal';
  for (const name of node.children) source.frame.outerNames.set(name.text, kind);
}
