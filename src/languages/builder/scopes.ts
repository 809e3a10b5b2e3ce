// Lexical scopes, and which of a variable's assignments can reach a use of it.
// Order is told by expression offsets, which only grow while a file is lowered.
import type { DeclarationIndex, Expr } from '../facts.ts';

/** A stretch of code that may or may not run. */
export interface Branch {
  /** The offset at which it closed. */
  end: number;
  /** It returns or throws, so what it assigns never reaches the code after it. */
  exits: boolean;
}

export interface Assignment {
  value: Expr;
  at: number;
  branch: Branch;
  /** It joins the earlier assignments instead of replacing them. */
  adds: boolean;
}

export interface Variable {
  declaredType?: Expr;
  assignments: Assignment[];
}

export interface ScopeOptions {
  /** Members of this receiver are in scope without a prefix, as in a Java class. */
  implicitReceiver?: Expr;
  /** Its names are seen only by its own statements, and only once assigned, as in a Python class. */
  shallow?: boolean;
}

export interface Scope extends ScopeOptions {
  parent?: Scope;
  /** The declaration whose body this is or lies in. */
  declaration: DeclarationIndex;
  isBlock: boolean;
  /** Its code runs when called, not where it stands. */
  isFunction: boolean;
  variables?: Map<string, Variable>;
}

/** The end of a branch that has not closed. Past any offset, and still a small integer to the engine. */
export const STILL_OPEN = 2 ** 30 - 1;

/** All scopes are made here, so that they share a shape in the engine. */
export function newScope(
  parent: Scope | undefined,
  declaration: DeclarationIndex,
  kind: 'function' | 'body' | 'block',
  options?: ScopeOptions,
): Scope {
  return {
    parent,
    declaration,
    isBlock: kind === 'block',
    isFunction: kind === 'function',
    implicitReceiver: options?.implicitReceiver,
    shallow: options?.shallow,
    variables: undefined,
  };
}

/** Bounds the work for a variable that thousands of branches assign. */
const MOST_ASSIGNMENTS = 32;

function countBefore(assignments: readonly Assignment[], at: number): number {
  let low = 0;
  let high = assignments.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((assignments[middle] as Assignment).at <= at) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The assignments before `at` that no later one certainly replaces, in their order. */
export function reaching({ assignments }: Variable, at: number): Assignment[] {
  const found: Assignment[] = [];
  const count = countBefore(assignments, at);
  for (let index = count - 1; index >= Math.max(0, count - MOST_ASSIGNMENTS); index--) {
    const assignment = assignments[index] as Assignment;
    const isOpen = assignment.branch.end > at;
    if (isOpen || !assignment.branch.exits) found.push(assignment);
    if (isOpen && !assignment.adds) break;
  }
  return found.reverse();
}

export function following({ assignments }: Variable, at: number): Assignment[] {
  const count = countBefore(assignments, at);
  return assignments.slice(count, count + MOST_ASSIGNMENTS);
}

export function findVariable(from: Scope, name: string): Variable | undefined {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const variable = scope.variables?.get(name);
    if (variable) return variable;
  }
  return undefined;
}
