// The state of one file while it is lowered, and what its constants stand for.
import { FactsBuilder, FILE } from '../builder.ts';
import { OUTSIDE, staticKey, UNKNOWN } from '../expressions.ts';
import type { DeclarationIndex, Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { constantsOf, OUTLINE } from './semantics.ts';

/** The key, among the top-level constants, of the modules that are included at the top level. */
const INCLUDED = 'included modules';
const TOP_LEVEL_METHODS = 'ruby methods';

/** The body of a class, a module or a group of examples. */
export interface Owner {
  /** The declaration that holds the members. */
  body: DeclarationIndex;
  /** The class itself, as a value. */
  named: Expr;
  /** What its methods' qualified names start with. Modules are left out of the names of what is nested in them. */
  qualname: string;
  isModule: boolean;
  variables: Map<string, DeclarationIndex>;
  holdsTests: boolean;
}

/** Where the code that is being lowered stands. */
export interface Place {
  owner?: Owner;
  /** Whether `self` is the class rather than an instance. */
  isStatic: boolean;
  /** Whether `def` defines a method of the class itself, as in `class << self`. */
  definesStatic: boolean;
  /** The full names of the classes and modules around, innermost first. */
  nesting: readonly string[];
  method?: { name: string; returns: Expr[]; yields: Expr[][] };
  suite?: { index: DeclarationIndex; titles: string[] };
  /** Local variables. Unlike blocks, methods and classes do not see those around them. */
  locals: Set<string>;
}

export class Source {
  readonly b: FactsBuilder;
  place: Place = { isStatic: false, definesStatic: false, nesting: [], locals: new Set() };
  readonly topLevelMethods = new Set<string>();
  private readonly importedConstants = new Set<string>();

  constructor(
    readonly path: string,
    /** Definitions and bodies contain one another, so they call back through this. */
    private readonly lowerNode: (source: Source, node: SyntaxNode) => Expr,
  ) {
    this.b = new FactsBuilder(path, 'ruby');
  }

  lower(node: SyntaxNode | undefined): Expr {
    return node ? this.lowerNode(this, node) : UNKNOWN;
  }

  at<Result>(changes: Partial<Place>, body: () => Result): Result {
    const outer = this.place;
    this.place = { ...outer, ...changes };
    const result = body();
    this.place = outer;
    return result;
  }

  bind(name: string, value: Expr): void {
    if (!this.place.locals.has(name) || !this.b.assign(name, value)) this.declareLocal(name, value);
  }

  declareLocal(name: string, value: Expr): void {
    this.place.locals.add(name);
    this.b.bind(name, value);
  }

  get self(): Expr {
    const { owner, isStatic } = this.place;
    if (!owner) return this.b.namespace(TOP_LEVEL_METHODS);
    return isStatic ? owner.named : this.b.self(owner.body);
  }

  addMethod(name: string, value: Expr, isStatic: boolean): void {
    const { owner } = this.place;
    if (owner) this.b.addMember(owner.body, isStatic ? staticKey(name) : name, value);
    else this.b.publish(TOP_LEVEL_METHODS, name, value);
    if (!owner) this.topLevelMethods.add(name);
  }

  /** A method that is called without a receiver. */
  ownMethod(name: string): Expr {
    return this.b.member(this.topLevelMethods.has(name) ? this.b.namespace(TOP_LEVEL_METHODS) : this.self, name);
  }

  fullName(written: string): string {
    const [inner] = this.place.nesting;
    if (written.startsWith('::')) return written.slice(2);
    return inner ? `${inner}::${written}` : written;
  }

  addConstant(fullName: string, value: Expr): void {
    const { owner } = this.place;
    const [holder, name] = splitLast(fullName);
    if (this.path === OUTLINE) this.b.addMember(FILE, name, value);
    else this.b.publish(constantsOf(holder), name, value);
    // For subclasses and includers, which see it unqualified.
    if (owner) this.b.addMember(owner.body, `::${name}`, value);
  }

  published(fullName: string): Expr {
    const [holder, name] = splitLast(fullName);
    return this.b.member(this.b.namespace(constantsOf(holder)), name);
  }

  includeEverywhere(module: string): void {
    this.b.publish(constantsOf(''), INCLUDED, this.b.namespace(constantsOf(module)));
  }

  /** `A::B` as it is written here: lexical scopes come first, then ancestors, then the top level. */
  constant(written: string, inherits = true): Expr {
    const { b, place } = this;
    const path = written.replace(/^::/, '');
    const lexical = path === written ? place.nesting.map((outer) => this.published(`${outer}::${path}`)) : [];
    const [qualifier, name] = splitLast(written);
    const holder = qualifier ? this.constant(qualifier, inherits) : place.owner?.named;
    const inherited = inherits && holder !== undefined ? [b.member(holder, `::${name}`)] : [];
    const included = qualifier ? [] : [b.member(this.published(INCLUDED), name)];
    const [first = UNKNOWN, ...others] = [...lexical, ...inherited, this.published(path), ...included];
    return b.first(first, ...others, OUTSIDE);
  }

  /** Autoloading makes the use of a constant an import of its file. */
  autoloaded(written: string, line: number): Expr {
    const constant = this.constant(written);
    const key = `${this.place.nesting[0]} ${written}`;
    if (!this.importedConstants.has(key)) this.b.imported(constant, line);
    this.importedConstants.add(key);
    return constant;
  }

  /** An instance of a class of the outline. */
  container(name: 'Array' | 'Hash', ...contents: Expr[]): Expr {
    return this.b.type(this.b.member(this.b.module(OUTLINE), name), contents);
  }

  elementOf(items: Expr): Expr {
    return items === UNKNOWN ? UNKNOWN : this.b.call(this.b.member(items, 'first'));
  }

  /** The declaration of an instance or class variable of the current body. */
  variable(name: string): DeclarationIndex | undefined {
    const { owner } = this.place;
    if (!owner) return undefined;
    const key = this.keyOfVariable(name);
    let index = owner.variables.get(key);
    if (index === undefined) {
      index = this.b.declare({ kind: 'variable', name });
      owner.variables.set(key, index);
      this.b.addMember(owner.body, key, this.b.ref(index));
    }
    return index;
  }

  keyOfVariable(name: string): string {
    return this.place.isStatic && !name.startsWith('@@') ? staticKey(name) : name;
  }
}

/** The key of the member that holds what a method passes to its block at one position. */
export const yieldKey = (method: string, position: number): string => `${method} yields ${position}`;

/** The text of a symbol or of a string without interpolation. */
export function literalName(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === 'simple_symbol') return node.text.slice(1);
  const isQuoted = node?.type === 'string' || node?.type === 'delimited_symbol';
  return isQuoted && !node.child('interpolation') ? node.children.map((part) => part.text).join('') : undefined;
}

/** `A::B::C` gives `A::B` and `C`. */
export function splitLast(path: string): [holder: string, name: string] {
  const at = path.lastIndexOf('::');
  return at < 0 ? ['', path] : [path.slice(0, at), path.slice(at + 2)];
}
