import { Op, operandCount, opOf } from '../languages/expressions.ts';
import type { Expr } from '../languages/facts.ts';
import { genericInstance, substituteParts } from './bindings.ts';
import { expectedType, guardedType, parameterTypeAt, resultOf } from './calls.ts';
import type { Argument, Engine } from './engine.ts';
import { applicableExtensions } from './extensions.ts';
import { extendedBy } from './hierarchy.ts';
import { firstKnown, globalValue, locatedModule, memberOf, moduleValue } from './members.ts';
import { excluded, narrowed } from './narrowing.ts';
import { asType, read } from './types.ts';
import {
  classOf,
  gather,
  instance,
  isDeclared,
  isKnown,
  NONE,
  OUTSIDE_VALUE,
  type SourceFile,
  type Thing,
  UNKNOWN_VALUE,
  type Value,
} from './values.ts';

/**
 * Evaluates expressions of one file within one step of the memo. Its own cache goes no further, because a result
 * depends on that step's fuel, and what it rests on is recorded there.
 */
export class Evaluation {
  private readonly code: Int32Array;
  private cache: Map<Expr, Value> | undefined = undefined;

  constructor(
    private readonly engine: Engine,
    private readonly file: SourceFile,
  ) {
    this.code = file.facts.code;
  }

  /** What an expression names. Variables and properties are not yet read. */
  named(expr: Expr): Value {
    const op = opOf(this.code, expr);
    if (op <= Op.Declaration) return this.compute(op, expr);
    this.cache ??= new Map();
    let value = this.cache.get(expr);
    if (!value) {
      value = this.compute(op, expr);
      this.cache.set(expr, value);
    }
    return value;
  }

  /** `named` for an expression that will not be asked for again. */
  namedOnce(expr: Expr): Value {
    return this.compute(opOf(this.code, expr), expr);
  }

  value(expr: Expr): Value {
    return read(this.engine, this.named(expr));
  }

  argumentsOf(call: Expr): Argument[] {
    return this.operands(call, 1).map((expr) => {
      const op = opOf(this.code, expr);
      const passed = op === Op.Keyword ? this.operand(expr, 1) : expr;
      return {
        keyword: op === Op.Keyword ? this.text(expr) : undefined,
        isSpread: op === Op.Spread,
        isContextual: this.isAnonymous(passed),
        value: () => this.value(passed),
      };
    });
  }

  /** The string operand of a name, member or the like. */
  text(expr: Expr): string {
    return this.file.facts.strings[this.operand(expr, 0)] as string;
  }

  private compute(op: number, expr: Expr): Value {
    const { engine, file } = this;
    const first = this.operand(expr, 0);
    switch (op) {
      case Op.Outside:
        return OUTSIDE_VALUE;
      case Op.Nothing:
        return NONE;
      case Op.Declaration:
        return engine.files.entity(file, first).alone;
      case Op.Self:
      case Op.Super:
        return this.receiver(first, op === Op.Super);
      case Op.Global:
        return globalValue(engine, file, this.text(expr));
      case Op.Module:
        return locatedModule(engine, file, this.text(expr));
      case Op.Namespace:
        return moduleValue({ namespace: this.text(expr) }, file.semantics);
      case Op.Member:
        return this.member(expr);
      case Op.Unwrap:
        return this.unwrapped(this.value(this.operand(expr, 1)), this.text(expr));
      case Op.Item:
        return gather(this.value(this.operand(expr, 1)), (thing) => this.item(thing, first, this.operand(expr, 2)));
      case Op.Expected:
        return this.expected(this.operand(expr, 1), first);
      case Op.ParameterOf:
        return parameterTypeAt(engine, this.value(this.operand(expr, 1)), first);
      case Op.Call:
      case Op.New:
        return this.result(expr, op === Op.New);
      case Op.Type:
        return asType(engine, this.named(first), this.values(expr));
      case Op.Apply:
        return this.applied(this.value(first), this.values(expr));
      case Op.Union:
        return gather(this.operands(expr, 0), (option) => this.named(option));
      case Op.First:
        return this.firstOf(this.operands(expr, 0));
      case Op.Tuple:
        return this.tuple(this.named(first), this.values(expr));
      case Op.ClassOf:
        return this.value(first).map(classOf);
      case Op.Narrow:
        return narrowed(engine, this.value(first), this.value(this.operand(expr, 1)));
      case Op.Exclude:
        return excluded(engine, this.value(first), this.value(this.operand(expr, 1)));
      case Op.Guard:
        return guardedType(engine, this.value(first));
      case Op.Later:
        return engine.inferred(file, first);
      default:
        return UNKNOWN_VALUE;
    }
  }

  private receiver(owner: number, isSuper: boolean): Value {
    const entity = this.engine.files.entity(this.file, owner);
    const own = genericInstance(this.engine, entity);
    const types = entity.declaration.extends === undefined ? [own] : extendedBy(this.engine, entity);
    return types.map((type) => {
      if (type.kind !== 'instance') return type;
      const receiver = substituteParts(type.args.length > 0 ? type : instance(type.entity, own.args), {});
      receiver.isSelf = true;
      receiver.isSuper = isSuper;
      return receiver;
    });
  }

  private member(expr: Expr): Value {
    const object = this.value(this.operand(expr, 1));
    const members = memberOf(
      this.engine,
      this.file.semantics.staticallyTyped ? object : opened(object),
      this.text(expr),
    );
    if (operandCount(this.code, expr) < 3) return members;
    const extensions = applicableExtensions(this.engine, object, this.named(this.operand(expr, 2)));
    return extensions.length > 0 ? [...members.filter(isKnown), ...extensions] : members;
  }

  private unwrapped(value: Value, key: string): Value {
    return gather(value, (thing) => {
      const inner = thing.kind === 'instance' ? memberOf(this.engine, [thing], key).filter(isKnown) : NONE;
      if (inner.length > 0) return read(this.engine, inner);
      return thing.kind === 'outside' && thing.carries ? UNKNOWN_VALUE : [thing];
    });
  }

  private item(thing: Thing, position: number, otherwise: Expr): Value {
    return (thing.kind === 'instance' && thing.items?.at(position)) || this.value(otherwise);
  }

  private expected(call: Expr, position: number): Value {
    const op = opOf(this.code, call);
    if (op !== Op.Call && op !== Op.New) return UNKNOWN_VALUE;
    const callees = this.value(this.operand(call, 0));
    return callees.some(isKnown) ? expectedType(this.engine, callees, this.argumentsOf(call), position) : UNKNOWN_VALUE;
  }

  private result(call: Expr, constructs: boolean): Value {
    const isStaticallyTyped = this.file.semantics.staticallyTyped === true;
    const callees = this.value(this.operand(call, 0));
    if (callees === UNKNOWN_VALUE) return UNKNOWN_VALUE;
    return resultOf(this.engine, callees, { args: this.argumentsOf(call), constructs, isStaticallyTyped });
  }

  private applied(generic: Value, args: readonly Value[]): Value {
    return generic.map((thing) => {
      if (thing.kind === 'declared') return { ...thing, args };
      return thing.kind === 'outside' ? (asType(this.engine, [thing], args)[0] as Thing) : thing;
    });
  }

  /** Where nothing is known, the last option is the outermost scope, and has the most to say of an outside name. */
  private firstOf(options: readonly Expr[]): Value {
    const found = firstKnown(options, (option) => this.named(option));
    const last = found.some(isKnown) ? found : this.named(options.at(-1) as Expr);
    return last.some((thing) => thing.kind !== 'unknown') ? last : found;
  }

  private tuple(named: Value, items: readonly Value[]): Value {
    const type = named.find((thing) => isDeclared(thing, 'class'));
    return type ? [instance(type.entity, [gather(items, (item) => item)], items)] : OUTSIDE_VALUE;
  }

  private isAnonymous(expr: Expr): boolean {
    const op = opOf(this.code, expr);
    if (op === Op.Type) return this.isAnonymous(this.operand(expr, 0));
    return op === Op.Declaration && !this.file.facts.declarations[this.operand(expr, 0)]?.name;
  }

  /** The values of all operands but the first. */
  private values(expr: Expr): Value[] {
    return this.operands(expr, 1).map((each) => this.value(each));
  }

  private operands(expr: Expr, from: number): Expr[] {
    const all: Expr[] = [];
    for (let index = from; index < operandCount(this.code, expr); index++) all.push(this.operand(expr, index));
    return all;
  }

  private operand(expr: Expr, index: number): number {
    return this.code[expr + 2 + index] as number;
  }
}

const isSealed = (thing: Thing): boolean => thing.kind === 'outside' && thing.type !== undefined && !thing.carries;

/** Lets the outside objects among these hold the project's own. */
function opened(value: Value): Value {
  return value.some(isSealed) ? value.map((thing) => (isSealed(thing) ? { ...thing, carries: true } : thing)) : value;
}
