import type { Confidence, EdgeKind, GraphEdge } from '../graph/model.ts';

const STRENGTH: Record<Confidence, number> = { exact: 2, inferred: 1, guess: 0 };

/** Gathers one edge for each kind and pair of ends. */
export class EdgeSet {
  private readonly edges: GraphEdge[] = [];
  private readonly bySource = new Map<string, Map<string, GraphEdge[]>>();

  add(kind: EdgeKind, from: string, to: string): GraphEdge {
    let byTarget = this.bySource.get(from);
    if (!byTarget) {
      byTarget = new Map();
      this.bySource.set(from, byTarget);
    }
    const between = byTarget.get(to);
    const known = between?.find((edge) => edge.kind === kind);
    if (known) return known;
    const edge: GraphEdge = { kind, from, to };
    if (between) between.push(edge);
    else byTarget.set(to, [edge]);
    this.edges.push(edge);
    return edge;
  }

  /** An edge has its best confidence. Lines that are only guessed never join lines that are known. */
  addAt(kind: EdgeKind, from: string, to: string, line: number, confidence?: Confidence): void {
    const edge = this.add(kind, from, to);
    if (confidence === 'guess' && edge.confidence && edge.confidence !== 'guess') return;
    if (!edge.lines || (edge.confidence === 'guess' && confidence !== 'guess')) edge.lines = [line];
    else if (edge.lines.at(-1) !== line) edge.lines.push(line);
    if (confidence && (!edge.confidence || STRENGTH[confidence] > STRENGTH[edge.confidence]))
      edge.confidence = confidence;
  }

  finish(): GraphEdge[] {
    for (const edge of this.edges)
      if (edge.lines && edge.lines.length > 1)
        edge.lines = [...new Set(edge.lines)].sort((first, second) => first - second);
    return this.edges;
  }
}
