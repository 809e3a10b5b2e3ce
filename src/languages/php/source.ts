// The state of one file while it is lowered, and what its names stand for.
import { FactsBuilder, FILE } from '../builder.ts';
import { OUTSIDE, UNKNOWN } from '../expressions.ts';
import type { DeclarationIndex, Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { OUTLINE } from './semantics.ts';

/** PHP keeps three separate tables of names. */
export type Table = 'class' | 'function' | 'const';

export interface ClassFrame {
  index: DeclarationIndex;
  parent: Expr;
  /** By name, with the dollar sign. */
  properties: Map<string, DeclarationIndex>;
  holdsTests: boolean;
}

export interface FunctionFrame {
  returns: Expr[];
  yields: Expr[];
}

export class Source {
  readonly b: FactsBuilder;
  owner: ClassFrame | undefined;
  body: FunctionFrame = { returns: [], yields: [] };
  /** The names that `@template` has put in scope. */
  templates: ReadonlyMap<string, Expr> = new Map();
  private namespace = '';
  private readonly aliases = new Map<string, string>();

  constructor(
    readonly path: string,
    /** Declarations and bodies contain one another, so they call back through this. */
    private readonly lowerNode: (source: Source, node: SyntaxNode) => Expr,
  ) {
    this.b = new FactsBuilder(path, 'php', { narrowsOnAssignment: true });
  }

  lower(node: SyntaxNode | undefined): Expr {
    return node ? this.lowerNode(this, node) : UNKNOWN;
  }

  enterNamespace(name: string): void {
    this.namespace = name && `${name}\\`;
    this.aliases.clear();
  }

  alias(table: Table, alias: string, fullName: string): void {
    this.aliases.set(`${table} ${alias.toLowerCase()}`, fullName);
  }

  publish(table: Table, name: string, value: Expr): void {
    if (this.path === OUTLINE) this.b.addMember(FILE, name, value);
    else this.b.publish(`php ${table}`, (this.namespace + name).toLowerCase(), value);
  }

  published(table: Table, fullName: string): Expr {
    return this.b.member(this.b.namespace(`php ${table}`), fullName.replace(/^\\/, '').toLowerCase());
  }

  /** What a name means as it is written here. What the project does not declare is outside. */
  named(table: Table, written: string): Expr {
    const { b, owner } = this;
    const lower = written.toLowerCase();
    if (table === 'class' && (lower === 'self' || lower === 'static')) return owner ? b.ref(owner.index) : UNKNOWN;
    if (table === 'class' && lower === 'parent') return owner?.parent ?? UNKNOWN;
    const fullName = this.fullName(table, written);
    // Functions and constants fall back on the global namespace.
    const fallsBack = table !== 'class' && !written.includes('\\') && fullName !== written;
    const fallbacks = fallsBack ? [this.published(table, written)] : [];
    return b.first(this.published(table, fullName), ...fallbacks, OUTSIDE);
  }

  /** An array or other iterable. */
  itemsOf(element: Expr): Expr {
    return this.b.type(this.outlined('Items'), [element]);
  }

  elementOf(items: Expr): Expr {
    return items === UNKNOWN ? UNKNOWN : this.b.member(items, ELEMENT);
  }

  outlined(name: string): Expr {
    return this.b.member(this.b.module(OUTLINE), name);
  }

  private fullName(table: Table, written: string): string {
    if (written.startsWith('\\')) return written.slice(1);
    const [head = '', ...rest] = written.split('\\');
    if (head === 'namespace') return this.namespace + rest.join('\\');
    const aliased = this.aliases.get(`${rest.length > 0 ? 'class' : table} ${head.toLowerCase()}`);
    return [aliased ?? this.namespace + head, ...rest].join('\\');
  }
}

/** The member of the outline's `Items` that holds what a loop or an index gives. */
export const ELEMENT = '$__element';
