// Turns the expressions that an extractor wrote into the ones that are stored. Local names give way to what they were
// bound to, equal expressions are shared, and those that nothing needs are left behind.
import {
  CONSTANTS,
  NOTHING,
  Op,
  OUTSIDE,
  operand,
  operandCount,
  opOf,
  takesLiteral,
  takesString,
  UNKNOWN,
} from '../expressions.ts';
import type { Expr } from '../facts.ts';
import { type Assignment, following, reaching, type Scope } from './scopes.ts';

/** Deeper expressions become unknown, which bounds the resolver's recursion. */
const DEEPEST = 120;
const WIDEST_UNION = 32;
/** Operands below this pack two to a number, as the key of a shared expression. */
const PACKING = 2 ** 23;
const UNLINKED = -1;

export interface Draft {
  code: readonly number[];
  strings: readonly string[];
  /** By the second operand of a `Name`. */
  scopes: readonly Scope[];
  bindsInOrder: boolean;
}

export class Linker {
  readonly code: number[] = [...CONSTANTS];
  readonly strings: string[] = [];
  private readonly depths: number[] = CONSTANTS.map(() => 0);
  private readonly linked: Int32Array;
  private readonly stringIndexes: Int32Array;
  private readonly shared = new Map<number, Expr>();
  private readonly forwardLinks = new Map<Expr, Expr>();
  private nesting = 0;

  constructor(private readonly draft: Draft) {
    this.linked = new Int32Array(draft.code.length).fill(UNLINKED);
    this.stringIndexes = new Int32Array(draft.strings.length).fill(UNLINKED);
  }

  link(expr: Expr): Expr {
    if (expr < CONSTANTS.length) return expr;
    if (this.linked[expr] !== UNLINKED) return this.linked[expr] as Expr;
    if (this.nesting > 4 * DEEPEST) return UNKNOWN;
    // What a pending expression that was filled with itself finds here.
    this.linked[expr] = UNKNOWN;
    this.nesting++;
    const result = opOf(this.draft.code, expr) === Op.Name ? this.linkName(expr) : this.linkOperands(expr);
    this.nesting--;
    this.linked[expr] = result;
    return result;
  }

  /** What an expression became, if it was needed. */
  linkedAs(expr: Expr | undefined): Expr | undefined {
    return expr === undefined || this.linked[expr] === UNLINKED ? undefined : this.linked[expr];
  }

  /** Call last. Targets of forward links wait until now, because they may contain the link. */
  linkForwardTargets(): void {
    for (const [target, link] of this.forwardLinks) this.code[link + 2] = this.link(target);
  }

  private linkOperands(expr: Expr): Expr {
    const { code } = this.draft;
    const op = opOf(code, expr);
    const operands: number[] = [];
    for (let index = 0; index < operandCount(code, expr); index++) {
      const next = operand(code, expr, index);
      if (index > 0 || !takesLiteral(op)) operands.push(this.link(next));
      else operands.push(takesString(op) ? this.linkString(next) : next);
    }
    if (op === Op.Union) return this.union(operands);
    if (op === Op.First && operands.length === 1) return operands[0] as Expr;
    return this.emit(op, operands);
  }

  private linkName(expr: Expr): Expr {
    const { code, strings, scopes } = this.draft;
    const nameIndex = operand(code, expr, 0);
    const name = strings[nameIndex] as string;
    const options: Expr[] = [];
    let isDeferred = false;
    let isDirect = true;
    let found: Expr | undefined;
    for (let scope = scopes[operand(code, expr, 1)]; scope && found === undefined; scope = scope.parent) {
      const variable = scope.shallow && !isDirect ? undefined : scope.variables?.get(name);
      if (variable) {
        const before = reaching(variable, expr);
        const hoists = !scope.shallow && !(this.draft.bindsInOrder && scope.parent);
        // A function may run after any later assignment, and a name with no earlier one is hoisted.
        if (before.length > 0 || hoists)
          found = this.linkAssignments(before, isDeferred || before.length === 0 ? following(variable, expr) : []);
      }
      if (found === undefined && scope.implicitReceiver !== undefined)
        options.push(this.emit(Op.Member, [this.linkString(nameIndex), this.link(scope.implicitReceiver)]));
      isDeferred ||= scope.isFunction;
      isDirect &&= scope.isBlock;
    }
    options.push(found ?? this.emit(Op.Global, [this.linkString(nameIndex)]));
    return options.length === 1 ? (options[0] as Expr) : this.emit(Op.First, options);
  }

  private linkAssignments(before: readonly Assignment[], after: readonly Assignment[]): Expr {
    const values = before.map(({ value }) => this.link(value));
    for (const { value } of after) values.push(this.isClosed(value) ? this.link(value) : this.linkForward(value));
    return this.union(values);
  }

  /** Whether an expression certainly names no variable, as a declaration or an import does not. */
  private isClosed(expr: Expr): boolean {
    const op = opOf(this.draft.code, expr);
    if (op === Op.Member) return this.isClosed(operand(this.draft.code, expr, 1));
    return op <= Op.Super || op === Op.Module || op === Op.Namespace;
  }

  private linkForward(target: Expr): Expr {
    let link = this.forwardLinks.get(target);
    if (link === undefined) {
      link = this.append(Op.Later, [UNKNOWN], 1);
      this.forwardLinks.set(target, link);
    }
    return link;
  }

  private union(options: readonly Expr[]): Expr {
    if (options.length === 1) return options[0] as Expr;
    const distinct = [...new Set(options)].filter((option) => option !== NOTHING).slice(0, WIDEST_UNION);
    return distinct.length < 2 ? (distinct[0] ?? NOTHING) : this.emit(Op.Union, distinct);
  }

  private linkString(index: number): number {
    if (this.stringIndexes[index] === UNLINKED)
      this.stringIndexes[index] = this.strings.push(this.draft.strings[index] as string) - 1;
    return this.stringIndexes[index] as number;
  }

  private emit(op: number, operands: readonly number[]): Expr {
    if (op === Op.Member && operands[1] === OUTSIDE) return OUTSIDE;
    let depth = 0;
    for (let index = takesLiteral(op) ? 1 : 0; index < operands.length; index++)
      depth = Math.max(depth, this.depths[operands[index] as number] as number);
    if (depth >= DEEPEST) return UNKNOWN;

    const first = operands[0] as number;
    const second = (operands[1] ?? -1) + 1;
    if (operands.length > 2 || first < 0 || first >= PACKING || second >= PACKING)
      return this.append(op, operands, depth + 1);
    const key = (second * PACKING + first) * 32 + op;
    let expr = this.shared.get(key);
    if (expr === undefined) {
      expr = this.append(op, operands, depth + 1);
      this.shared.set(key, expr);
    }
    return expr;
  }

  private append(op: number, operands: readonly number[], depth: number): Expr {
    const expr = this.code.push(op, operands.length) - 2;
    this.depths.push(depth, 0);
    for (const next of operands) {
      this.code.push(next);
      this.depths.push(0);
    }
    return expr;
  }
}
