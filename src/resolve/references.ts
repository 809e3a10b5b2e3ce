// Turns a file's references into edges.
import { symbolId } from '../graph/ids.ts';
import { Op, operand, opOf, ReferenceKind } from '../languages/expressions.ts';
import type { Declaration, Expr } from '../languages/facts.ts';
import type { EdgeSet } from './edge-set.ts';
import type { Engine } from './engine.ts';
import { type CallTargets, type Target, TargetFinder } from './targets.ts';
import type { SourceFile } from './values.ts';
import type { CallCounts } from './workspace.ts';

const NO_CALL: CallTargets = { targets: [], outcome: 'unknown', dependsOnArguments: false };

export function linkReferences(engine: Engine, file: SourceFile, edges: EdgeSet): CallCounts {
  const { references, declarations, path, code } = file.facts;
  const finder = new TargetFinder(engine, file);
  const counts: CallCounts = { resolved: 0, outside: 0, unknown: 0 };
  // Equal expressions are one expression, and a file names the same few things over and over.
  const calls = new Map<number, CallTargets>();
  const uses = new Map<number, Target[]>();

  function callTargets(call: Expr, isImplied: boolean): Target[] {
    const isCall = opOf(code, call) === Op.Call || opOf(code, call) === Op.New;
    const key = operand(code, call, 0) * 2 + Number(isImplied);
    let found = isCall ? calls.get(key) : NO_CALL;
    if (!found) {
      found = finder.ofCall(call, isImplied);
      if (!found.dependsOnArguments) calls.set(key, found);
    }
    if (!isImplied) counts[found.outcome]++;
    return found.targets;
  }

  function useTargets(used: Expr, isType: boolean): Target[] {
    const key = used * 2 + Number(isType);
    let targets = uses.get(key);
    if (!targets) {
      targets = finder.ofUse(used, isType);
      uses.set(key, targets);
    }
    return targets;
  }

  const owners: string[] = new Array(declarations.length);
  function ownerId(index: number): string {
    const { localId } = declarations[index] as Declaration;
    owners[index] ??= localId === undefined ? path : symbolId(path, localId);
    return owners[index];
  }

  for (let at = 0; at < references.length; at += 4) {
    const kind = references[at] as ReferenceKind;
    const expr = references[at + 2] as Expr;
    if (kind === ReferenceKind.Import) {
      for (const imported of finder.ofImport(expr))
        if (!imported.isLibrary && imported !== file) edges.add('IMPORTS', path, imported.facts.path);
      continue;
    }
    const isCall = kind === ReferenceKind.Call || kind === ReferenceKind.ImpliedCall;
    const targets = isCall
      ? callTargets(expr, kind === ReferenceKind.ImpliedCall)
      : useTargets(expr, kind === ReferenceKind.Type);
    for (let index = 0; index < targets.length; index++) {
      const target = targets[index] as Target;
      const from = ownerId(references[at + 1] as number);
      if (target.kind !== 'USES' || target.id !== from)
        edges.addAt(target.kind, from, target.id, references[at + 3] as number, target.confidence);
    }
  }
  return counts;
}
