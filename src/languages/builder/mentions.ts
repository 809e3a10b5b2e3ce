// Finds a file's expressions again by what was written, for rules that read its text, such as those for routes.
import { Op, operand, opOf, ReferenceKind, takesString } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { Draft } from './linker.ts';

/** Whether an expression, as the extractor wrote it, ends in this name. A key may add to the name, or change its case. */
function endsIn(draft: Draft, expr: Expr, name: string): boolean {
  const op = opOf(draft.code, expr);
  if (op === Op.First || op === Op.Apply || op === Op.Union) return endsIn(draft, operand(draft.code, expr, 0), name);
  const key = takesString(op) ? draft.strings[operand(draft.code, expr, 0)] : undefined;
  return (
    key
      ?.toLowerCase()
      .split(/[^\w$]/)
      .includes(name.toLowerCase()) ?? false
  );
}

/** Gives the last thing of a name that is used or called on a line. */
export function referenceFinder(
  draft: Draft & { references: readonly number[] },
): (name: string, line: number) => Expr | undefined {
  let byLine: Map<number, Expr[]> | undefined;
  return (name, line) => {
    byLine ??= groupByLine(draft.code, draft.references);
    return byLine.get(line)?.findLast((expr) => endsIn(draft, expr, name));
  };
}

function groupByLine(code: Int32Array, references: readonly number[]): Map<number, Expr[]> {
  const byLine = new Map<number, Expr[]>();
  for (let at = 0; at < references.length; at += 4) {
    const expr = references[at + 2] as Expr;
    const line = references[at + 3] as number;
    const named = references[at] === ReferenceKind.Call ? operand(code, expr, 0) : expr;
    if (!byLine.get(line)?.push(named)) byLine.set(line, [named]);
  }
  return byLine;
}
