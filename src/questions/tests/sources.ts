import { bodyStart } from '../../graph/layout.ts';
import type { GraphNode } from '../../graph/model.ts';
import type { Context } from '../question.ts';

/** The lines of files, each read once. A file whose text is not at hand has none. */
export class Sources {
  private readonly files = new Map<string, Promise<string[]>>();

  constructor(private readonly context: Pick<Context, 'source'>) {}

  lines(path: string): Promise<string[]> {
    const lines = this.files.get(path) ?? this.context.source(path).then((text) => text?.split('\n') ?? []);
    this.files.set(path, lines);
    return lines;
  }

  async text(node: GraphNode): Promise<string> {
    const lines = await this.lines(node.path);
    return (node.kind === 'File' ? lines : lines.slice(node.line - 1, node.endLine)).join('\n');
  }

  /** A function's decorators and signature. */
  async header(node: GraphNode): Promise<string[]> {
    const lines = await this.lines(node.path);
    return lines.slice(node.line - 1, Math.max(bodyStart(node, lines) - 1, node.line));
  }
}
