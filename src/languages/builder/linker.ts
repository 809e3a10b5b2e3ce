// Turns the expressions that an extractor wrote into the ones that are stored. Local names give way to what they were
// bound to, equal expressions are shared, and those that nothing needs are left behind.
import { IntList, IntMap } from '../../platform/ints.ts';
import { CONSTANTS, NOTHING, Op, OUTSIDE, takesLiteral, takesString, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import { newCode } from './expressions.ts';
import { following, reaching, type Scope, type Variable } from './scopes.ts';

/** Deeper expressions become unknown, which bounds the resolver's recursion. */
const DEEPEST = 120;
const WIDEST_UNION = 32;
const UNLINKED = -1;

export interface Draft {
  code: Int32Array;
  strings: readonly string[];
  /** By the second operand of a `Name`. */
  scopes: readonly Scope[];
  bindsInOrder: boolean;
}

export class Linker {
  readonly code: IntList;
  readonly strings: string[] = [];
  /** In step with `code`. */
  private readonly depths: IntList;
  private readonly linked: Int32Array;
  private readonly stringIndexes: Int32Array;
  /** By a hash of their operator and operands. */
  private readonly shared: IntMap;
  private readonly forwardLinks = new Map<Expr, Expr>();
  /** The operands of the expressions that are being linked, innermost last. They end at `top`. */
  private readonly stack: number[] = [];
  private top = 0;
  private nesting = 0;

  constructor(private readonly draft: Draft) {
    this.code = newCode(draft.code.length >> 1);
    this.depths = new IntList(draft.code.length >> 1);
    this.depths.extend(this.code.length);
    this.shared = new IntMap(draft.code.length >> 4);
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
    const result = this.draft.code[expr] === Op.Name ? this.linkName(expr) : this.linkOperands(expr);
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
    for (const [target, link] of this.forwardLinks) {
      const linked = this.link(target);
      this.code.items[link + 2] = linked;
    }
  }

  private push(operand: number): void {
    this.stack[this.top++] = operand;
  }

  private linkOperands(expr: Expr): Expr {
    const { code } = this.draft;
    const op = code[expr] as Op;
    const base = this.top;
    const end = expr + 2 + (code[expr + 1] as number);
    let at = expr + 2;
    if (takesString(op)) this.push(this.linkString(code[at++] as number));
    else if (takesLiteral(op)) this.push(code[at++] as number);
    while (at < end) this.push(this.link(code[at++] as number));
    return op === Op.Union ? this.union(base) : this.emit(op, base);
  }

  private linkName(expr: Expr): Expr {
    const { code, strings, scopes } = this.draft;
    const nameIndex = code[expr + 2] as number;
    const name = strings[nameIndex] as string;
    const options = this.top;
    let isDeferred = false;
    let isDirect = true;
    let found: Expr | undefined;
    for (let scope = scopes[code[expr + 3] as number]; scope; scope = scope.parent) {
      const variable = scope.shallow && !isDirect ? undefined : scope.variables?.get(name);
      found = variable && this.linkVariable(variable, scope, expr, isDeferred);
      if (found !== undefined) break;
      if (scope.implicitReceiver !== undefined) this.push(this.lookUp(nameIndex, scope.implicitReceiver));
      isDeferred ||= scope.isFunction;
      isDirect &&= scope.isBlock;
    }
    this.push(found ?? this.lookUp(nameIndex, undefined));
    return this.emit(Op.First, options);
  }

  /** A member of the receiver, or without one a global. */
  private lookUp(nameIndex: number, receiver: Expr | undefined): Expr {
    const base = this.top;
    this.push(this.linkString(nameIndex));
    if (receiver === undefined) return this.emit(Op.Global, base);
    this.push(this.link(receiver));
    return this.emit(Op.Member, base);
  }

  /** Undefined if the variable is not yet in scope at `use`. */
  private linkVariable(variable: Variable, scope: Scope, use: Expr, isDeferred: boolean): Expr | undefined {
    const { assignments } = variable;
    const only = assignments.length === 1 ? assignments[0] : undefined;
    if (only && only.at <= use && only.branch.end > use) return this.link(only.value);

    const before = reaching(variable, use);
    const hoists = !scope.shallow && !(this.draft.bindsInOrder && scope.parent);
    if (before.length === 0 && !hoists) return undefined;
    const base = this.top;
    for (const { value } of before) this.push(this.link(value));
    // A function may run after any later assignment, and a name with no earlier one is hoisted.
    if (isDeferred || before.length === 0)
      for (const { value } of following(variable, use))
        this.push(this.isClosed(value) ? this.link(value) : this.linkForward(value));
    return this.union(base);
  }

  /** Whether an expression certainly names no variable, as a declaration or an import does not. */
  private isClosed(expr: Expr): boolean {
    const op = this.draft.code[expr] as Op;
    if (op === Op.Member) return this.isClosed(this.draft.code[expr + 3] as Expr);
    return op <= Op.Super || op === Op.Module || op === Op.Namespace;
  }

  private linkForward(target: Expr): Expr {
    let link = this.forwardLinks.get(target);
    if (link === undefined) {
      this.stack[this.top] = UNKNOWN;
      link = this.append(Op.Later, this.top, this.top + 1, 1);
      this.forwardLinks.set(target, link);
    }
    return link;
  }

  private linkString(index: number): number {
    if (this.stringIndexes[index] === UNLINKED)
      this.stringIndexes[index] = this.strings.push(this.draft.strings[index] as string) - 1;
    return this.stringIndexes[index] as number;
  }

  /** This and `emit` take their operands off the stack, from `base` up. */
  private union(base: number): Expr {
    const { stack, top } = this;
    this.top = base;
    for (let at = base; at < top && this.top < base + WIDEST_UNION; at++) {
      const option = stack[at] as Expr;
      if (option !== NOTHING && stack.indexOf(option, base) >= this.top) this.push(option);
    }
    return this.top === base ? NOTHING : this.emit(Op.Union, base);
  }

  private emit(op: Op, base: number): Expr {
    const { stack, top } = this;
    this.top = base;
    if (top === base + 1 && (op === Op.Union || op === Op.First)) return stack[base] as Expr;
    if (op === Op.Member && stack[base + 1] === OUTSIDE) return OUTSIDE;
    let hash = op << 16;
    for (let at = base; at < top; at++)
      hash = Math.imul((hash << 7) ^ (hash >>> 25) ^ (stack[at] as number), 0x9e3779b1);
    const known = this.shared.get(hash >> 1);
    if (known !== 0 && this.isSame(known, op, base, top)) return known;

    let depth = 0;
    for (let at = takesLiteral(op) ? base + 1 : base; at < top; at++)
      depth = Math.max(depth, this.depths.items[stack[at] as number] as number);
    if (depth >= DEEPEST) return UNKNOWN;
    const expr = this.append(op, base, top, depth + 1);
    this.shared.set(hash >> 1, expr);
    return expr;
  }

  private append(op: Op, base: number, top: number, depth: number): Expr {
    const expr = this.code.extend(top - base + 2);
    const { items } = this.code;
    items[expr] = op;
    items[expr + 1] = top - base;
    for (let at = base; at < top; at++) items[expr + 2 + at - base] = this.stack[at] as number;
    this.depths.extend(top - base + 2);
    this.depths.items[expr] = depth;
    return expr;
  }

  private isSame(expr: Expr, op: Op, base: number, top: number): boolean {
    const { stack } = this;
    const code = this.code.items;
    if (code[expr] !== op || code[expr + 1] !== top - base) return false;
    for (let at = base; at < top; at++) if (code[expr + 2 + at - base] !== stack[at]) return false;
    return true;
  }
}
