import type { Expr } from '../languages/facts.ts';
import { EdgeSet } from './edge-set.ts';
import type { Engine } from './engine.ts';
import { Evaluation } from './evaluation.ts';
import { Files } from './files.ts';
import { linkInheritance } from './inheritance.ts';
import { Memo } from './memo.ts';
import { linkReferences } from './references.ts';
import { resolveRouting } from './routing.ts';
import { read } from './types.ts';
import { type SourceFile, UNKNOWN_VALUE, type Value } from './values.ts';
import type { Resolution, Workspace } from './workspace.ts';

/** Resolves files against one state of the workspace, and remembers what it worked out for the next file. */
export class Resolver {
  private readonly engine: Engine;

  constructor(workspace: Workspace) {
    this.engine = createEngine(workspace);
  }

  resolveFile(path: string): Resolution {
    const { engine } = this;
    const file = engine.files.file(path);
    if (!file) throw new Error(`there are no facts for ${path}`);
    const edges = new EdgeSet();
    const { result, reads } = engine.memo.track(() => {
      linkInheritance(engine, file, edges);
      const calls = linkReferences(engine, file, edges);
      const { routing } = file.facts;
      return { calls, routing: routing && resolveRouting(engine, file, routing, edges.edges) };
    });
    return { edges: edges.edges, reads, ...result };
  }
}

const MODES = { named: 0, declared: 1, inferred: 2 } as const;

function createEngine(workspace: Workspace): Engine {
  const memo = new Memo();
  function evaluator(mode: keyof typeof MODES): (file: SourceFile, expr: Expr) => Value {
    const step = mode === 'inferred' ? 'inferred' : 'declared';
    const offset = MODES[mode];
    return (file, expr) => {
      function compute(): Value {
        const named = new Evaluation(engine, file).namedOnce(expr);
        return mode === 'named' ? named : read(engine, named);
      }
      return memo.get(file.expressions, expr * 3 + offset, step, compute, UNKNOWN_VALUE);
    };
  }
  const engine: Engine = {
    memo,
    files: new Files(workspace, memo),
    published: new Map(),
    named: evaluator('named'),
    declared: evaluator('declared'),
    inferred: evaluator('inferred'),
  };
  return engine;
}
