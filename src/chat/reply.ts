import type { Step, Turn } from '../graph/chats.ts';
import type { GraphEdge, GraphNode } from '../graph/model.ts';
import type { Answer } from '../questions/answer.ts';
import { brief } from '../questions/format.ts';
import { advanced, type ChatEvent } from './wire.ts';

export type Ask = (question: string, input?: object) => Promise<Answer>;

/** A turn that is being answered. Its evidence comes from the graph's answers alone, so no model can add to it. */
export class Reply {
  private current: Turn;
  private readonly nodes = new Map<string, GraphNode>();
  private readonly edges = new Map<string, GraphEdge>();
  private readonly send: (event: ChatEvent) => void;
  tokens = 0;

  constructor(turn: Turn, send: (event: ChatEvent) => void) {
    this.current = turn;
    this.send = send;
  }

  get turn(): Turn {
    const evidence = { nodes: [...this.nodes.values()], edges: [...this.edges.values()] };
    return { ...this.current, evidence, tokens: this.tokens };
  }

  tell(event: ChatEvent): void {
    this.current = advanced(this.current, event);
    this.send(event);
  }

  write(text: string): void {
    this.tell({ type: 'text', text });
  }

  /** Makes the next text start a paragraph. */
  endParagraph(): void {
    if (this.current.answer !== '' && !this.current.answer.endsWith('\n\n')) this.write('\n\n');
  }

  addStep(step: Step): void {
    this.tell({ type: 'step', step });
  }

  addEvidence({ evidence }: Answer): void {
    for (const node of evidence.nodes) this.nodes.set(node.id, brief(node));
    for (const { kind, from, to, confidence } of evidence.edges)
      this.edges.set(`${kind}\0${from}\0${to}`, { kind, from, to, confidence });
  }
}
