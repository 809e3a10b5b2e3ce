import { ExpressionBuilder } from './builder/expressions.ts';
import { finishFacts } from './builder/finish.ts';
import { Narrowings } from './builder/narrowings.ts';
import {
  type Branch,
  findVariable,
  newScope,
  reaching,
  type Scope,
  type ScopeOptions,
  STILL_OPEN,
  type Variable,
} from './builder/scopes.ts';
import { makeNodes, type PendingSymbol } from './builder/symbols.ts';
import { Op, operand, opOf, ReferenceKind } from './expressions.ts';
import { type Declaration, type DeclarationIndex, type Expr, type Extraction, FILE, type SymbolInfo } from './facts.ts';

export { FILE };

export interface BindOptions {
  /** The declared type. It holds for later assignments too. */
  type?: Expr;
  /** Keeps the earlier meanings of the name, as an overload does, or a type beside a value. */
  adds?: boolean;
  /** By default the innermost scope. `function` skips blocks, as `var` and every Python assignment do. */
  scope?: 'function' | 'file';
}

export interface BuilderOptions {
  /** Whether a variable with a declared type takes the narrower type of what it is assigned. */
  narrowsOnAssignment?: boolean;
  /** Whether a local name counts only from where it is bound, so that in `node := node{}` the second is the outer one. */
  bindsInOrder?: boolean;
}

/**
 * What an extractor tells about a file, in one pass and in the order in which the code runs.
 * For `store = open_store(); store.save()` it says:
 *
 *     b.bind('store', b.called(b.call(b.name('open_store')), 1));
 *     b.called(b.call(b.member(b.name('store'), 'save')), 1);
 *
 * Names are linked in `finish`, so a name may be used before it is bound.
 */
export class FactsBuilder extends ExpressionBuilder {
  /** See `FileFacts`. */
  readonly opens: Expr[] = [];
  readonly reexports: Expr[] = [];
  wildcardKeys: string[] | undefined;

  private readonly declarations: Declaration[] = [{ kind: 'file', name: '' }];
  private readonly symbols = new Map<DeclarationIndex, PendingSymbol>();
  private readonly references: number[] = [];
  private readonly published: Record<string, Record<string, Expr>> = Object.create(null);
  private readonly narrowings = new Narrowings();
  private readonly scopes: Scope[] = [newScope(undefined, FILE, 'body')];
  private scopeIndex = 0;
  private currentBranch: Branch = { end: STILL_OPEN, exits: false };
  /** The node that references count for, and that new symbols stand under. */
  private owner: DeclarationIndex = FILE;

  constructor(
    private readonly path: string,
    private readonly language: string,
    private readonly options: BuilderOptions = {},
  ) {
    super();
  }

  /** Adds a declaration, which stays open to changes until `finish`. It is in no scope until it is bound. */
  declare(declaration: Declaration, info?: SymbolInfo): DeclarationIndex {
    const index = this.declarations.push(declaration) - 1;
    if (!info) return index;
    const parent = this.symbols.get(this.owner);
    const qualname = info.qualname ?? (parent ? `${parent.qualname}.${declaration.name}` : declaration.name);
    const isMember = this.declaration(this.scope.declaration).kind === 'class';
    this.symbols.set(index, { declaration, info, qualname, parent, isMember });
    return index;
  }

  declaration(index: DeclarationIndex): Declaration {
    return this.declarations[index] as Declaration;
  }

  /** Adds a meaning to a key of a class or, for `FILE`, to an export. */
  addMember(owner: DeclarationIndex, key: string, value: Expr): void {
    const declaration = this.declaration(owner);
    declaration.members ??= Object.create(null) as Record<string, Expr>;
    this.addToTable(declaration.members, key, value);
  }

  /** Makes every name of the current scope a member of its class or file. Call it at the end of the body. */
  addScopeAsMembers(): void {
    for (const [name, variable] of this.scope.variables ?? [])
      for (const { value } of reaching(variable, this.code.length)) this.addMember(this.scope.declaration, name, value);
  }

  /** Adds one more value that a variable is assigned or a function returns. */
  addInferred(index: DeclarationIndex, value: Expr): void {
    const declaration = this.declaration(index);
    declaration.inferred = declaration.inferred === undefined ? value : this.union([declaration.inferred, value]);
  }

  /** Lets other files find `value` as a member of `namespace(name)`. */
  publish(namespace: string, key: string, value: Expr): void {
    this.published[namespace] ??= Object.create(null) as Record<string, Expr>;
    this.addToTable(this.published[namespace], key, value);
  }

  /** Lowers the body of a function or class, in a scope of its own. */
  inside<Result>(declaration: DeclarationIndex, body: () => Result, options?: ScopeOptions): Result {
    const isFunction = this.declaration(declaration).kind === 'function';
    const scope = newScope(this.scope, declaration, isFunction ? 'function' : 'body', options);
    return this.onBehalfOf(declaration, () => this.within(scope, isFunction ? () => this.branch(body) : body));
  }

  block<Result>(body: () => Result): Result {
    return this.within(newScope(this.scope, this.scope.declaration, 'block'), body);
  }

  /** Counts references for this node without entering its scope, as for a decorator or a variable's initial value. */
  onBehalfOf<Result>(declaration: DeclarationIndex, body: () => Result): Result {
    const outer = this.owner;
    if (this.symbols.has(declaration)) this.owner = declaration;
    const result = body();
    this.owner = outer;
    return result;
  }

  /** Lowers code that may not run. What it narrows ends with it; what it assigns joins the earlier values. */
  branch<Result>(body: () => Result): Result {
    const outer = this.currentBranch;
    const mark = this.narrowings.mark();
    this.currentBranch = { end: STILL_OPEN, exits: false };
    const result = body();
    this.currentBranch.end = this.code.length;
    this.currentBranch = outer;
    this.narrowings.restore(mark);
    return result;
  }

  /** Says that the current branch returns or throws. */
  exit(): void {
    this.currentBranch.exits = true;
  }

  /** Gives a name a value in a scope, declaring it there if it is new. */
  bind(name: string, value: Expr, { type, adds = false, scope: where }: BindOptions = {}): void {
    let scope = where === 'file' ? (this.scopes[0] as Scope) : this.scope;
    while (where === 'function' && scope.isBlock && scope.parent) scope = scope.parent;
    scope.variables ??= new Map();
    let variable = scope.variables.get(name);
    if (!variable) {
      variable = { declaredType: undefined, assignments: [] };
      scope.variables.set(name, variable);
    }
    if (type !== undefined) variable.declaredType = type;
    this.record(name, variable, value, adds);
  }

  /** Assigns to the nearest variable of this name that is bound so far. Returns whether there was one. */
  assign(name: string, value: Expr): boolean {
    const variable = findVariable(this.scope, name);
    if (variable) this.record(name, variable, value, false);
    return variable !== undefined;
  }

  /** Whether a scope around here has bound this name so far. */
  isBound(name: string): boolean {
    return findVariable(this.scope, name) !== undefined;
  }

  /** What the nearest variable of this name was last given, so far. */
  boundTo(name: string): Expr | undefined {
    return findVariable(this.scope, name)?.assignments.at(-1)?.value;
  }

  /** Whether the innermost scope itself has. */
  isBoundHere(name: string): boolean {
    return this.scope.variables?.has(name) ?? false;
  }

  /** What a name means here: a local, a member of an implicit receiver, or else `global(name)`. */
  name(name: string): Expr {
    const narrowed = this.narrowings.isEmpty ? undefined : this.narrowings.get(name);
    return narrowed ?? this.binary(Op.Name, this.intern(name), this.scopeIndex);
  }

  override member(object: Expr, key: string): Expr {
    const path = this.narrowings.isEmpty ? undefined : this.pathOf(object);
    return (path && this.narrowings.get(`${path}.${key}`)) || super.member(object, key);
  }

  /** For the rest of the branch, `subject`, a name or a chain of members, has this type or value. */
  narrow(subject: Expr, type: Expr): void {
    const path = this.pathOf(subject);
    if (path) this.narrowings.set(path, this.binary(Op.Narrow, subject, type));
  }

  /** For the rest of the branch, `subject` does not have this type. */
  exclude(subject: Expr, type: Expr): void {
    const path = this.pathOf(subject);
    if (path) this.narrowings.set(path, this.binary(Op.Exclude, subject, type));
  }

  /** Records a `call` or `construct`, at the line of the called name. These five return their expression. */
  called(call: Expr, line: number): Expr {
    return this.refer(ReferenceKind.Call, call, line);
  }

  /** Records a `call` that an operator, a loop or the like implies. */
  implied(call: Expr, line: number): Expr {
    return this.refer(ReferenceKind.ImpliedCall, call, line);
  }

  /** Records a name or member that is read, and is not a callee. */
  used(value: Expr, line: number): Expr {
    return this.refer(ReferenceKind.Use, value, line);
  }

  /** Records the name or member that is about to go into `type`. */
  usedAsType(named: Expr, line: number): Expr {
    return this.refer(ReferenceKind.Type, named, line);
  }

  /** Records a `module`, or a member of a module or namespace, as an import of the file that holds it. */
  imported(module: Expr, line: number): Expr {
    return this.refer(ReferenceKind.Import, module, line);
  }

  finish(): Extraction {
    const { path, language, strings, scopes, references, declarations } = this;
    const code = this.code.items.subarray(0, this.code.length);
    const { opens, reexports, published, wildcardKeys } = this;
    const { nodes, parents } = makeNodes(path, [...this.symbols.values()]);
    const { bindsInOrder = false } = this.options;
    const outward = { bindsInOrder, declarations, opens, reexports, published, wildcardKeys };
    return { nodes, parents, ...finishFacts({ path, language, code, strings, scopes, references, ...outward }) };
  }

  private get scope(): Scope {
    return this.scopes[this.scopeIndex] as Scope;
  }

  private within<Result>(scope: Scope, body: () => Result): Result {
    const outer = this.scopeIndex;
    this.scopeIndex = this.scopes.push(scope) - 1;
    const result = body();
    this.scopeIndex = outer;
    return result;
  }

  private record(name: string, variable: Variable, assigned: Expr, adds: boolean): void {
    const { declaredType } = variable;
    const narrows = declaredType !== undefined && this.options.narrowsOnAssignment;
    const value = narrows ? this.binary(Op.Narrow, declaredType, assigned) : (declaredType ?? assigned);
    variable.assignments.push({ value, at: this.code.length, branch: this.currentBranch, adds });
    if (!this.narrowings.isEmpty) this.narrowings.forget(name);
  }

  private addToTable(table: Record<string, Expr>, key: string, value: Expr): void {
    const before = table[key];
    table[key] = before === undefined ? value : this.union([before, value]);
  }

  private refer(kind: ReferenceKind, expr: Expr, line: number): Expr {
    this.references.push(kind, this.owner, expr, line);
    return expr;
  }

  private pathOf(expr: Expr): string | undefined {
    const op = opOf(this.code.items, expr);
    const first = operand(this.code.items, expr, 0);
    if (op === Op.Name) return this.strings[first];
    if (op === Op.Narrow || op === Op.Exclude) return this.pathOf(first);
    const object = op === Op.Member ? this.pathOf(operand(this.code.items, expr, 1)) : undefined;
    return object && `${object}.${this.strings[first]}`;
  }
}
