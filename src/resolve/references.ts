// Turns a file's references into edges.
import { symbolId, unresolvedId } from '../graph/ids.ts';
import type { Confidence } from '../graph/model.ts';
import { nameOfKey, Op, operand, opOf, ReferenceKind } from '../languages/expressions.ts';
import type { Expr } from '../languages/facts.ts';
import { callMemberOf } from './callables.ts';
import type { EdgeSet } from './edge-set.ts';
import type { Engine } from './engine.ts';
import { Evaluation } from './evaluation.ts';
import { chooseOverloads } from './overloads.ts';
import { namesType, read } from './types.ts';
import type { Declared, SourceFile, Thing, Value } from './values.ts';
import type { CallCounts } from './workspace.ts';

interface Site {
  from: string;
  line: number;
}

const confidenceOf = (thing: Declared): Confidence => (thing.receiver ? 'inferred' : 'exact');
const idOf = (thing: Thing): string | undefined => (thing.kind === 'declared' ? thing.entity.id : undefined);
const isTypeOnly = (thing: Thing): boolean =>
  thing.kind === 'declared' &&
  (thing.entity.declaration.typeOnly === true || thing.entity.declaration.kind === 'alias');

export class ReferenceLinker {
  readonly calls: CallCounts = { resolved: 0, outside: 0, unknown: 0 };
  private readonly evaluation: Evaluation;
  private readonly code: Int32Array;

  constructor(
    private readonly engine: Engine,
    private readonly file: SourceFile,
    private readonly edges: EdgeSet,
  ) {
    this.evaluation = new Evaluation(engine, file);
    this.code = file.facts.code;
  }

  linkAll(): void {
    const { references, declarations, path } = this.file.facts;
    const owners = declarations.map(({ localId }) => (localId === undefined ? path : symbolId(path, localId)));
    for (let at = 0; at < references.length; at += 4) {
      const kind = references[at];
      const expr = references[at + 2] as Expr;
      const site = { from: owners[references[at + 1] as number] as string, line: references[at + 3] as number };
      if (kind === ReferenceKind.Call) this.calls[this.linkCall(expr, site)]++;
      else if (kind === ReferenceKind.ImpliedCall) this.linkCallees(this.callees(expr), expr, site);
      else if (kind === ReferenceKind.Import) this.linkImport(expr);
      else this.linkUse(expr, site, kind === ReferenceKind.Type);
    }
  }

  private linkCall(call: Expr, site: Site): keyof CallCounts {
    const callees = this.callees(call);
    const isLinked = this.linkCallees(callees, call, site);
    const isUnknown = callees.length === 0 || callees.some((thing) => thing.kind === 'unknown');
    // Also when other types of a union did resolve, so that their namesakes get no false all-clear.
    if (isUnknown) this.noteUnresolved(call, site);
    if (isLinked) return 'resolved';
    return isUnknown || callees.some((thing) => thing.kind === 'declared' && !thing.entity.file.isLibrary)
      ? 'unknown'
      : 'outside';
  }

  private callees(call: Expr): Value {
    const op = opOf(this.code, call);
    if (op !== Op.Call && op !== Op.New) return [];
    const named = this.evaluation.named(operand(this.code, call, 0));
    return named.length > 1 && !named.every(isTypeOnly) ? named.filter((thing) => !isTypeOnly(thing)) : named;
  }

  /** Returns whether any of them is in the project. */
  private linkCallees(callees: Value, call: Expr, site: Site, confidence?: Confidence): boolean {
    let isLinked = false;
    for (const group of this.reachable(callees, call)) {
      const isAmbiguous = group.some((thing) => idOf(thing) !== idOf(group[0] as Thing));
      for (const callee of group)
        if (this.linkCallee(callee, call, site, isAmbiguous ? 'guess' : confidence)) isLinked = true;
    }
    return isLinked;
  }

  private reachable(callees: Value, call: Expr): readonly Value[] {
    const [first] = callees;
    // Overloads that are one node need no choosing.
    if (!first || callees.length === 1 || (idOf(first) && callees.every((thing) => idOf(thing) === idOf(first))))
      return first ? [[first]] : [];
    return chooseOverloads(this.engine, callees, this.evaluation.argumentsOf(call));
  }

  private linkCallee(callee: Thing, call: Expr, site: Site, confidence: Confidence | undefined): boolean {
    const isIndirect = confidence !== undefined;
    if (callee.kind === 'classOf' && 'entity' in callee.of)
      return this.linkCallees(callee.of.entity.alone, call, site, 'inferred');
    if (callee.kind !== 'declared') {
      const runs = callMemberOf(this.engine, callee).filter((thing) => thing.kind === 'declared');
      return this.linkCallees(runs, call, site, callee.kind === 'module' ? confidence : 'inferred');
    }
    const { id, declaration } = callee.entity;
    if (id) this.edges.addAt('CALLS', site.from, id, site.line, confidence ?? confidenceOf(callee));
    const holdsCallee = declaration.kind === 'variable' || declaration.getter;
    // One step only: a variable that holds a callable that holds itself must not lead round forever.
    const isHeldLinked =
      holdsCallee && !isIndirect && this.linkCallees(read(this.engine, [callee]), call, site, 'inferred');
    return id !== undefined || isHeldLinked === true;
  }

  private noteUnresolved(call: Expr, site: Site): void {
    const op = opOf(this.code, call);
    if (op !== Op.Call && op !== Op.New) return;
    const callee = operand(this.code, call, 0);
    if (opOf(this.code, callee) !== Op.Member || this.isImported(callee)) return;
    this.edges.addAt('UNRESOLVED', site.from, unresolvedId(nameOfKey(this.evaluation.text(callee))), site.line);
  }

  /** A name that a module lacks is missing, and no method could be meant. */
  private isImported(member: Expr): boolean {
    const receiver = operand(this.code, member, 1);
    return opOf(this.code, receiver) === Op.Module && !this.evaluation.named(receiver).length;
  }

  private linkUse(used: Expr, site: Site, isType: boolean): void {
    let expr = used;
    while (opOf(this.code, expr) === Op.Narrow || opOf(this.code, expr) === Op.Exclude)
      expr = operand(this.code, expr, 0);
    const named = this.evaluation.named(expr);
    const meant = named.length < 2 ? named : named.filter(isType ? namesType : (thing) => !isTypeOnly(thing));
    for (const thing of meant.length > 0 ? meant : named) {
      if (thing.kind !== 'declared' || !thing.entity.id || thing.entity.id === site.from) continue;
      const kind = thing.entity.declaration.getter && thing.receiver ? 'CALLS' : 'USES';
      this.edges.addAt(kind, site.from, thing.entity.id, site.line, confidenceOf(thing));
    }
  }

  private linkImport(expr: Expr): void {
    const { path } = this.file.facts;
    for (const target of this.importedFiles(expr))
      if (target && !target.isLibrary && target !== this.file) this.edges.add('IMPORTS', path, target.facts.path);
  }

  /** A name from a module imports that module, or the submodule. A name from a namespace imports its own file. */
  private importedFiles(expr: Expr): (SourceFile | undefined)[] {
    const filesOf = (value: Value): (SourceFile | undefined)[] =>
      value.flatMap((thing) =>
        thing.kind === 'module' && 'file' in thing.target ? [this.engine.files.file(thing.target.file)] : [],
      );
    const named = this.evaluation.named(expr);
    const modules = filesOf(named);
    if (modules.length > 0) return modules;
    const holders =
      opOf(this.code, expr) === Op.Member ? filesOf(this.evaluation.named(operand(this.code, expr, 1))) : [];
    return holders.length > 0
      ? holders
      : named.map((thing) => (thing.kind === 'declared' ? thing.entity.file : undefined));
  }
}
