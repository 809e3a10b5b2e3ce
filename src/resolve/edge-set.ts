import type { Confidence, EdgeKind, GraphEdge } from '../graph/model.ts';

const STRENGTH: Record<Confidence, number> = { exact: 2, inferred: 1, guess: 0 };

/** Gathers one edge for each kind and pair of ends. */
export class EdgeSet {
  readonly edges: GraphEdge[] = [];
  private readonly bySource = new Map<string, Partial<Record<EdgeKind, Map<string, GraphEdge>>>>();

  add(kind: EdgeKind, from: string, to: string): GraphEdge {
    let byKind = this.bySource.get(from);
    if (!byKind) {
      byKind = { CALLS: undefined, USES: undefined, UNRESOLVED: undefined };
      this.bySource.set(from, byKind);
    }
    byKind[kind] ??= new Map();
    let edge = byKind[kind].get(to);
    if (!edge) {
      edge = { kind, from, to, lines: undefined, confidence: undefined };
      byKind[kind].set(to, edge);
      this.edges.push(edge);
    }
    return edge;
  }

  /** An edge has its best confidence. Lines that are only guessed never join lines that are known. */
  addAt(kind: EdgeKind, from: string, to: string, line: number, confidence?: Confidence): void {
    const edge = this.add(kind, from, to);
    if (confidence === 'guess' && edge.confidence && edge.confidence !== 'guess') return;
    if (!edge.lines || (edge.confidence === 'guess' && confidence !== 'guess')) edge.lines = [line];
    else insertInOrder(edge.lines, line);
    if (confidence && confidence !== edge.confidence && STRENGTH[confidence] >= STRENGTH[edge.confidence ?? 'guess'])
      edge.confidence = confidence;
  }
}

/** Lines come nearly in order, so the place is at or near the end. */
function insertInOrder(lines: number[], line: number): void {
  let at = lines.length;
  while (at > 0 && (lines[at - 1] as number) > line) at--;
  if (at > 0 && lines[at - 1] === line) return;
  if (at === lines.length) lines.push(line);
  else lines.splice(at, 0, line);
}
