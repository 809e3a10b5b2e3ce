// A parsed file as one flat array, and the read-only nodes that extractors see it through.

/** Each node is a record of these numbers. Records are in document order, a parent before its children. */
export const SYMBOL = 0;
export const FIELD = 1;
export const START = 2;
export const END = 3;
export const LINE = 4;
export const END_LINE = 5;
export const PARENT = 6;
export const PREVIOUS = 7;
/** The record just past the node's last descendant. */
export const AFTER = 8;
export const FLAGS = 9;
export const RECORD_SIZE = 10;

export const NO_NODE = -1;
export const NAMED = 1;
export const COMMENT = 2;
export const HAS_ERROR = 4;

export interface Vocabulary {
  /** Node types, by symbol. */
  types: readonly string[];
  /** Field names, by id. Zero is no field. */
  fields: readonly (string | undefined)[];
}

export interface FlatTree extends Vocabulary {
  text: string;
  records: Int32Array;
}

/** Nodes are made as they are asked for, so compare them with `is`, and key maps by `id`. */
export class SyntaxNode {
  /** The grammar's name for a rule, the text of a keyword or punctuation, or `ERROR`. */
  readonly type: string;

  constructor(
    private readonly tree: FlatTree,
    /** Unique within the file. */
    readonly id: number,
  ) {
    this.type = tree.types[this.read(id + SYMBOL)] as string;
  }

  get text(): string {
    return this.tree.text.slice(this.start, this.end);
  }

  /** An index into the file's text. */
  get start(): number {
    return this.read(this.id + START);
  }

  get end(): number {
    return this.read(this.id + END);
  }

  /** Counted from one. */
  get line(): number {
    return this.read(this.id + LINE);
  }

  get endLine(): number {
    return this.read(this.id + END_LINE);
  }

  /** False for keywords and punctuation. */
  get isNamed(): boolean {
    return (this.read(this.id + FLAGS) & NAMED) !== 0;
  }

  /** Whether the parser skipped or made up anything in here. */
  get hasError(): boolean {
    return (this.read(this.id + FLAGS) & HAS_ERROR) !== 0;
  }

  /** The field of its parent that this node fills. */
  get fieldName(): string | undefined {
    return this.tree.fields[this.read(this.id + FIELD)];
  }

  get parent(): SyntaxNode | undefined {
    return this.node(this.read(this.id + PARENT));
  }

  /** The sibling just before this one, be it a comment or a token. */
  get previous(): SyntaxNode | undefined {
    return this.node(this.read(this.id + PREVIOUS));
  }

  /** The sibling just after this one, be it a comment or a token. */
  get next(): SyntaxNode | undefined {
    const parent = this.read(this.id + PARENT);
    const next = this.after(this.id);
    return parent !== NO_NODE && next < this.after(parent) ? this.node(next) : undefined;
  }

  /** Without comments, keywords and punctuation. */
  get children(): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    for (let at = this.id + RECORD_SIZE, end = this.after(this.id); at < end; at = this.after(at)) {
      if (this.isCode(at)) found.push(new SyntaxNode(this.tree, at));
    }
    return found;
  }

  /** The first of `children`. */
  get firstChild(): SyntaxNode | undefined {
    for (let at = this.id + RECORD_SIZE, end = this.after(this.id); at < end; at = this.after(at)) {
      if (this.isCode(at)) return new SyntaxNode(this.tree, at);
    }
    return undefined;
  }

  /** With comments, keywords and punctuation. */
  get allChildren(): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    for (let at = this.id + RECORD_SIZE, end = this.after(this.id); at < end; at = this.after(at)) {
      found.push(new SyntaxNode(this.tree, at));
    }
    return found;
  }

  /** The first child in this field. */
  field(name: string): SyntaxNode | undefined {
    for (let at = this.id + RECORD_SIZE, end = this.after(this.id); at < end; at = this.after(at)) {
      if (this.tree.fields[this.read(at + FIELD)] === name) return new SyntaxNode(this.tree, at);
    }
    return undefined;
  }

  fields(name: string): SyntaxNode[] {
    return this.allChildren.filter((child) => child.fieldName === name);
  }

  /** The first child of this type, which may be a keyword or punctuation. */
  child(type: string): SyntaxNode | undefined {
    for (let at = this.id + RECORD_SIZE, end = this.after(this.id); at < end; at = this.after(at)) {
      if (this.typeAt(at) === type) return new SyntaxNode(this.tree, at);
    }
    return undefined;
  }

  /** All nodes of these types below this one, in document order. */
  descendants(...types: string[]): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    for (let at = this.id + RECORD_SIZE, end = this.after(this.id); at < end; at += RECORD_SIZE) {
      if (types.includes(this.typeAt(at))) found.push(new SyntaxNode(this.tree, at));
    }
    return found;
  }

  is(other: SyntaxNode | undefined): boolean {
    return other?.id === this.id && other.tree === this.tree;
  }

  /** The named structure, as `(call function: (identifier) ...)`, to learn a grammar by. */
  toString(): string {
    const parts = this.children.map((child) => (child.fieldName ? ` ${child.fieldName}: ${child}` : ` ${child}`));
    return `(${this.type}${parts.join('')})`;
  }

  private read(at: number): number {
    return this.tree.records[at] as number;
  }

  private after(at: number): number {
    return this.read(at + AFTER);
  }

  private typeAt(at: number): string {
    return this.tree.types[this.read(at + SYMBOL)] as string;
  }

  private isCode(at: number): boolean {
    return (this.read(at + FLAGS) & (NAMED | COMMENT)) === NAMED;
  }

  private node(at: number): SyntaxNode | undefined {
    return at === NO_NODE ? undefined : new SyntaxNode(this.tree, at);
  }
}
