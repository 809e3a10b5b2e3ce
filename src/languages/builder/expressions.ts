import { IntList } from '../../platform/ints.ts';
import { CONSTANTS, NOTHING, Op, UNKNOWN } from '../expressions.ts';
import type { DeclarationIndex, Expr } from '../facts.ts';

export function newCode(capacity: number): IntList {
  const code = new IntList(capacity);
  for (const number of CONSTANTS) code.push(number);
  return code;
}

/** The expressions of one file, as an extractor writes them. None of these methods records a reference. */
export class ExpressionBuilder {
  readonly code = newCode(2048);
  readonly strings: string[] = [];
  private readonly stringIndexes = new Map<string, number>();

  /** The declaration itself: a class, not an instance of it. An anonymous function also serves as a function type. */
  ref(declaration: DeclarationIndex): Expr {
    return this.unary(Op.Declaration, declaration);
  }

  /** The receiver within a class or extension block. As a result type, it stands for the caller's receiver. */
  self(owner: DeclarationIndex): Expr {
    return this.unary(Op.Self, owner);
  }

  /** Like `self`, but look-ups start at the bases. */
  super(owner: DeclarationIndex): Expr {
    return this.unary(Op.Super, owner);
  }

  /** A name that is looked for only in what the file opens, so no local can hide it. Failing that, it is outside. */
  global(name: string): Expr {
    return this.unary(Op.Global, this.intern(name));
  }

  /** What `Semantics.locate` makes of the specifier. */
  module(specifier: string): Expr {
    return this.unary(Op.Module, this.intern(specifier));
  }

  /** A module whose members are what files publish in this namespace. */
  namespace(name: string): Expr {
    return this.unary(Op.Namespace, this.intern(name));
  }

  member(object: Expr, key: string): Expr {
    return this.binary(Op.Member, this.intern(key), object);
  }

  /** A member, together with those of `extensions` whose `extends` type takes the object. */
  memberOrExtension(object: Expr, key: string, extensions?: Expr): Expr {
    return extensions === undefined
      ? this.member(object, key)
      : this.list(Op.Member, this.intern(key), [object, extensions]);
  }

  /** Calling a class gives an instance. Calling a function type gives its result type. */
  call(callee: Expr, args: readonly Expr[] = []): Expr {
    return this.list(Op.Call, callee, args);
  }

  /** A call that gives an instance of a plain function too, and something outside for a callee that is outside. */
  construct(callee: Expr, args: readonly Expr[] = []): Expr {
    return this.list(Op.New, callee, args);
  }

  /** An argument that is passed by name. */
  keyword(name: string, value: Expr): Expr {
    return this.binary(Op.Keyword, this.intern(name), value);
  }

  /** An argument that stands for any number of them. */
  spread(value: Expr): Expr {
    return this.unary(Op.Spread, value);
  }

  /** A value of the class, alias or type parameter that `named` denotes. All declared types are written so. */
  type(named: Expr, typeArguments: readonly Expr[] = []): Expr {
    return named === UNKNOWN ? UNKNOWN : this.list(Op.Type, named, typeArguments);
  }

  /** A class or function with explicit type arguments, about to be called. */
  apply(generic: Expr, typeArguments: readonly Expr[]): Expr {
    return this.list(Op.Apply, generic, typeArguments);
  }

  /** Any of these. It serves for intersections too, since a member is looked for in each. */
  union(options: readonly Expr[]): Expr {
    return options.length < 2 ? (options[0] ?? NOTHING) : this.list(Op.Union, options[0] as Expr, options.slice(1));
  }

  /** The first of these that is something in the project or a library outline. */
  first(preferred: Expr, ...fallbacks: Expr[]): Expr {
    return this.list(Op.First, preferred, fallbacks);
  }

  /** An instance of the class `named`, whose type argument is any of `items`, and which remembers their order. */
  tuple(named: Expr, items: readonly Expr[]): Expr {
    return this.list(Op.Tuple, named, items);
  }

  /** One position of a tuple, counted from the end if negative, and `otherwise` for what is not a tuple. */
  item(value: Expr, position: number, otherwise: Expr = UNKNOWN): Expr {
    return this.list(Op.Item, position, [value, otherwise]);
  }

  /** The member `key` of a value that has it, and otherwise the value itself, as `await` treats a promise. */
  unwrap(value: Expr, key: string): Expr {
    return this.binary(Op.Unwrap, this.intern(key), value);
  }

  /** The class of a value or type. */
  classOf(value: Expr): Expr {
    return this.unary(Op.ClassOf, value);
  }

  /** The type that a true result of `callee` proves of its first argument, for `narrow`. */
  guard(callee: Expr): Expr {
    return this.unary(Op.Guard, callee);
  }

  /** The declared type of the parameter that takes this argument of a call. See `pending`. */
  expected(call: Expr, argumentIndex: number): Expr {
    return this.binary(Op.Expected, argumentIndex, call);
  }

  /** The type of one parameter of something callable. With `expected`, it types the parameters of a callback. */
  parameterOf(callable: Expr, position: number): Expr {
    return callable === UNKNOWN ? UNKNOWN : this.binary(Op.ParameterOf, position, callable);
  }

  /** A stand-in for what `fill` gives later, such as the call around the callback that is being lowered. */
  pending(): Expr {
    return this.unary(Op.First, UNKNOWN);
  }

  fill(pending: Expr, value: Expr): void {
    this.code.items[pending + 2] = value;
  }

  protected intern(text: string): number {
    let index = this.stringIndexes.get(text);
    if (index === undefined) {
      index = this.strings.push(text) - 1;
      this.stringIndexes.set(text, index);
    }
    return index;
  }

  protected unary(op: number, first: number): Expr {
    return this.open(op, 1, first);
  }

  protected binary(op: number, first: number, second: number): Expr {
    const expr = this.open(op, 2, first);
    this.code.items[expr + 3] = second;
    return expr;
  }

  protected list(op: number, first: number, rest: readonly number[]): Expr {
    const expr = this.open(op, rest.length + 1, first);
    for (let index = 0; index < rest.length; index++) this.code.items[expr + 3 + index] = rest[index] as number;
    return expr;
  }

  private open(op: number, operands: number, first: number): Expr {
    const expr = this.code.extend(operands + 2);
    const { items } = this.code;
    items[expr] = op;
    items[expr + 1] = operands;
    items[expr + 2] = first;
    return expr;
  }
}
