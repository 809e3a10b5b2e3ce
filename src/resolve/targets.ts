// What one reference leads to, wherever in its file it stands.
import { unresolvedId } from '../graph/ids.ts';
import type { Confidence, EdgeKind } from '../graph/model.ts';
import { nameOfKey, Op, operand, operandCount, opOf } from '../languages/expressions.ts';
import type { Expr } from '../languages/facts.ts';
import { callMemberOf } from './callables.ts';
import type { Engine } from './engine.ts';
import { Evaluation } from './evaluation.ts';
import { isUsual } from './namespaces.ts';
import { chooseOverloads } from './overloads.ts';
import { namesType, read } from './types.ts';
import { type Declared, isDeclared, isKnown, type SourceFile, type Thing, type Value } from './values.ts';
import type { CallCounts } from './workspace.ts';

export interface Target {
  kind: EdgeKind;
  id: string;
  confidence: Confidence | undefined;
}

export interface CallTargets {
  targets: Target[];
  outcome: keyof CallCounts;
  /** Another call of the same callee could go elsewhere. */
  dependsOnArguments: boolean;
}

const confidenceOf = (thing: Declared): Confidence => (thing.receiver ? 'inferred' : 'exact');
const idOf = (thing: Thing): string | undefined => (thing.kind === 'declared' ? thing.entity.id : undefined);
const isTypeOnly = (thing: Thing): boolean =>
  thing.kind === 'declared' &&
  (thing.entity.declaration.typeOnly === true || thing.entity.declaration.kind === 'alias');
/** Only where overloads are nodes of their own does it matter to an edge which of them is meant. */
const isSeparateOverload = (thing: Thing): boolean =>
  thing.kind === 'declared' && thing.entity.file.semantics.inheritsOverloads === true;

function preferring(value: Value, isPreferred: (thing: Thing) => boolean): Value {
  return value.some(isPreferred) ? value.filter(isPreferred) : value;
}

export class TargetFinder {
  private readonly evaluation: Evaluation;
  private readonly code: Int32Array;

  constructor(
    private readonly engine: Engine,
    private readonly file: SourceFile,
  ) {
    this.evaluation = new Evaluation(engine, file);
    this.code = file.facts.code;
  }

  ofCall(call: Expr, isImplied: boolean): CallTargets {
    const callee = operand(this.code, call, 0);
    const named = this.evaluation.named(callee);
    const callees = named.length > 1 && !named.every(isTypeOnly) ? named.filter((thing) => !isTypeOnly(thing)) : named;
    const found: CallTargets = { targets: [], outcome: 'outside', dependsOnArguments: false };
    this.addCallees(found, callees, call, undefined);
    const isUnknown =
      callees.length === 0 ||
      callees.some((thing) => thing.kind === 'unknown' || (thing.kind === 'outside' && this.isOnAttribute(callee)));
    if (found.targets.length > 0) found.outcome = 'resolved';
    else if (isUnknown || callees.some((thing) => thing.kind === 'declared' && holdsCallee(thing)))
      found.outcome = 'unknown';
    // A call through `super` is not dispatched, which questions tell by its confidence.
    if (opOf(this.code, callee) === Op.Member && opOf(this.code, operand(this.code, callee, 1)) === Op.Super)
      found.targets = found.targets.map((target) => ({ ...target, confidence: target.confidence && 'exact' }));
    // Also when other types of a union did resolve, so that their namesakes get no false all-clear.
    const member = this.lastOption(callee);
    if (isUnknown && !isImplied && this.hasReceiver(member))
      found.targets.push({
        kind: 'UNRESOLVED',
        id: unresolvedId(nameOfKey(this.evaluation.text(member))),
        confidence: undefined,
      });
    return found;
  }

  /** Without static types, an outside object may hold one of ours in any attribute, as in `request.user.save()`. */
  private isOnAttribute(callee: Expr): boolean {
    if (this.file.semantics.staticallyTyped || opOf(this.code, callee) !== Op.Member) return false;
    const receiver = operand(this.code, callee, 1);
    const isAttribute = (thing: Thing): boolean => thing.kind === 'outside' && thing.carries === true && !thing.type;
    return this.evaluation.value(receiver).some(isAttribute);
  }

  /** Of several ways to find a callee, the last one says what an unknown call is called. */
  private lastOption(callee: Expr): Expr {
    if (opOf(this.code, callee) !== Op.First) return callee;
    return operand(this.code, callee, operandCount(this.code, callee) - 1);
  }

  ofUse(used: Expr, isType: boolean): Target[] {
    let expr = used;
    while (opOf(this.code, expr) === Op.Narrow || opOf(this.code, expr) === Op.Exclude)
      expr = operand(this.code, expr, 0);
    const named = this.evaluation.named(expr);
    const meant = named.length < 2 ? named : named.filter(isType ? namesType : (thing) => !isTypeOnly(thing));
    const targets: Target[] = [];
    for (const thing of meant.length > 0 ? meant : named) {
      if (thing.kind !== 'declared' || !thing.entity.id) continue;
      const kind = thing.entity.declaration.getter && thing.receiver ? 'CALLS' : 'USES';
      targets.push({ kind, id: thing.entity.id, confidence: confidenceOf(thing) });
    }
    return targets;
  }

  /** A name from a module imports that module, or the submodule. A name from a namespace imports its own file. */
  ofImport(expr: Expr): SourceFile[] {
    const named = this.evaluation.named(expr);
    const modules = this.filesOf(named);
    if (modules.length > 0) return modules;
    const isMember = opOf(this.code, expr) === Op.Member;
    const holders = isMember ? this.filesOf(this.evaluation.named(operand(this.code, expr, 1))) : [];
    return holders.length > 0
      ? holders
      : named.filter((thing) => thing.kind === 'declared').map(({ entity }) => entity.file);
  }

  private filesOf(value: Value): SourceFile[] {
    const files: SourceFile[] = [];
    for (const thing of value) {
      const file = thing.kind === 'module' && 'file' in thing.target && this.engine.files.file(thing.target.file);
      if (file) files.push(file);
    }
    return files;
  }

  private addCallees(found: CallTargets, callees: Value, call: Expr, confidence: Confidence | undefined): void {
    if (!callees.some(isSeparateOverload)) {
      for (const callee of callees) this.addCallee(found, callee, call, confidence);
      return;
    }
    found.dependsOnArguments = true;
    // A function hides a class of its name, as `stat` does `struct stat`.
    const candidates = preferring(
      preferring(callees, (thing) => isDeclared(thing, 'function')),
      isUsual,
    );
    const groups = chooseOverloads(this.engine, candidates, this.evaluation.argumentsOf(call));
    // A call that fits none may be one that a changed signature has left behind, just when its callers are asked for.
    if (groups.length === 0) for (const callee of candidates) this.addCallee(found, callee, call, 'guess');
    for (const group of groups) {
      const isAmbiguous = group.some((thing) => idOf(thing) !== idOf(group[0] as Thing) || this.isForOtherBuild(thing));
      for (const callee of group) this.addCallee(found, callee, call, isAmbiguous ? 'guess' : confidence);
    }
  }

  /** The usual build has no such function of its own, and may well take it from a library. */
  private isForOtherBuild(thing: Thing): boolean {
    return (
      thing.kind === 'declared' && !isUsual(thing) && thing.entity.file !== this.file && !this.file.facts.isVariant
    );
  }

  /** `confidence` is given once the callee was reached through a value that holds it. */
  private addCallee(found: CallTargets, callee: Thing, call: Expr, confidence: Confidence | undefined): void {
    if (callee.kind === 'declared') {
      const { id } = callee.entity;
      // Calling a mere type converts to it.
      if (id)
        found.targets.push({
          kind: isTypeOnly(callee) ? 'USES' : 'CALLS',
          id,
          confidence: confidence ?? confidenceOf(callee),
        });
      // One step only: a variable that holds a callable that holds itself must not lead round forever.
      if (holdsCallee(callee) && !confidence) this.addCallees(found, read(this.engine, [callee]), call, 'inferred');
    } else if (callee.kind === 'classOf' && 'entity' in callee.of) {
      this.addCallees(found, callee.of.entity.alone, call, 'inferred');
    } else if (isKnown(callee)) {
      const runs = callMemberOf(this.engine, callee).filter((thing) => thing.kind === 'declared');
      this.addCallees(found, runs, call, callee.kind === 'module' ? confidence : 'inferred');
    }
  }

  /** A name from a module that is missing has no receiver, so no method could be meant. */
  private hasReceiver(callee: Expr): boolean {
    if (opOf(this.code, callee) !== Op.Member) return false;
    const receiver = operand(this.code, callee, 1);
    return opOf(this.code, receiver) !== Op.Module || this.evaluation.named(receiver).length > 0;
  }
}

function holdsCallee({ entity: { declaration, file } }: Declared): boolean {
  return !file.isLibrary && (declaration.kind === 'variable' || declaration.getter === true);
}
