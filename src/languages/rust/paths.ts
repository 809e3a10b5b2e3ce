// Rust's paths and types. A reference or a smart pointer is the same as what it points to.
import { posix } from 'node:path';
import type { FactsBuilder } from '../builder.ts';
import { NOTHING, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { TRANSPARENT } from './outline.ts';
import { specifier } from './specifiers.ts';

/** The last name of a path or type, without type arguments. */
export function lastName(node: SyntaxNode | undefined): string {
  const inner = node?.field('name') ?? node?.field('type') ?? node?.field('trait');
  return inner ? lastName(inner) : (node?.text ?? '');
}

export class Paths {
  /** The inline modules around the code that is being lowered. */
  readonly modules: { name: string; value: Expr }[] = [];
  /** Code within a macro's arguments is parsed apart, and its lines count from there. */
  lineOffset = 0;
  private readonly fileName: string;

  constructor(
    private readonly b: FactsBuilder,
    path: string,
  ) {
    this.fileName = posix.basename(path);
  }

  line(node: SyntaxNode): number {
    return node.endLine + this.lineOffset;
  }

  standard(name: string): Expr {
    return this.b.member(this.b.module(specifier('crate', 'std')), name);
  }

  /** `mod name;`. The children of a crate's root or of `mod.rs` lie beside it, and those of `a.rs` in `a/`. */
  childModule(name: string, explicitPath?: string): Expr {
    const { b } = this;
    if (explicitPath) return b.module(specifier('file', explicitPath));
    const inner = [...this.modules.map((module) => module.name), name].join('/');
    return b.first(
      b.module(specifier('mod', `${this.fileName.slice(0, -3)}/${inner}`)),
      b.module(specifier('mod', inner)),
    );
  }

  path(node: SyntaxNode | undefined, prefix?: Expr): Expr {
    const { b } = this;
    if (!node) return prefix ?? UNKNOWN;
    switch (node.type) {
      case 'scoped_identifier':
      case 'scoped_type_identifier':
        return this.scoped(node, prefix);
      case 'generic_type':
      case 'generic_type_with_turbofish':
      case 'generic_function':
        return b.apply(this.path(node.firstChild), this.argumentsOf(node));
      case 'bracketed_type':
        return b.classOf(this.type(node.firstChild?.field('type') ?? node.firstChild));
      case 'crate':
        return b.first(
          b.union([0, 1].map((index) => b.module(specifier('root', index)))),
          this.ancestor(this.modules.length),
        );
      case 'self':
        return prefix ?? this.ancestor(0);
      case 'super':
        return this.ancestor(1);
      default:
        return prefix === undefined ? b.name(node.text) : b.member(prefix, node.text);
    }
  }

  /** The start of a longer path, which may be the name of a crate. */
  head(node: SyntaxNode | undefined, prefix?: Expr): Expr {
    const mayBeCrate = prefix === undefined && node?.type === 'identifier' && /^[a-z]/.test(node.text);
    if (!mayBeCrate) return this.path(node, prefix);
    // Not `name`, because a local variable hides no module.
    const local = [...this.modules.map(({ value }) => value).reverse(), this.ancestor(this.modules.length)];
    const crate = this.b.module(specifier('crate', node.text));
    const options = local.map((module) => this.b.member(module, node.text));
    return this.b.first(this.b.name(moduleName(node.text)), crate, ...options, this.b.global(node.text));
  }

  type(node: SyntaxNode | undefined): Expr {
    const { b } = this;
    switch (node?.type) {
      case 'generic_type':
        if (TRANSPARENT.has(lastName(node))) return this.argumentsOf(node)[0] ?? UNKNOWN;
        return this.namedType(node.firstChild as SyntaxNode, this.argumentsOf(node));
      case 'type_identifier':
      case 'identifier':
      case 'scoped_type_identifier':
        return node.text === '_' ? UNKNOWN : this.namedType(node, []);
      case 'primitive_type':
        return b.type(b.global(node.text));
      case 'reference_type':
      case 'pointer_type':
      case 'higher_ranked_trait_bound':
      case 'type_binding':
        return this.type(node.field('type'));
      case 'dynamic_type':
      case 'abstract_type':
        return this.type(node.field('trait'));
      case 'bounded_type':
      case 'trait_bounds':
        return b.union(this.all(node.children));
      case 'array_type':
        return b.type(this.standard('Vec'), [this.type(node.field('element'))]);
      case 'tuple_type':
        return this.tuple(this.all(node.children));
      case 'function_type':
        return this.functionType(node);
      case 'unit_type':
      case 'never_type':
      case 'removed_trait_bound':
        return NOTHING;
      default:
        return UNKNOWN;
    }
  }

  tuple(items: readonly Expr[]): Expr {
    return this.b.tuple(this.standard('Tuple'), items);
  }

  argumentsOf(node: SyntaxNode): Expr[] {
    return this.all(node.field('type_arguments')?.children);
  }

  /** Declares an item's type parameters in the current scope, with the bounds of its `where` clause too. */
  typeParameters(item: SyntaxNode): Expr[] {
    const { b } = this;
    const predicates = item.child('where_clause')?.children ?? [];
    const declared = (item.field('type_parameters')?.children ?? [])
      .filter(({ type }) => type === 'type_parameter')
      .map((node) => {
        const name = lastName(node);
        const lists = [node, ...predicates.filter((each) => each.field('left')?.text === name)];
        const bounds = lists.flatMap((each) => each.field('bounds')?.children ?? []);
        // `F: Fn(A) -> B` is as good as `fn(A) -> B`, in which `A` and `B` can be solved for.
        const callable = bounds.find(({ type }) => type === 'function_type');
        const index = b.declare({
          kind: callable && item.type.startsWith('function') ? 'alias' : 'typeParameter',
          name,
        });
        b.bind(name, b.ref(index));
        return { index, bounds, callable };
      });
    return declared.map(({ index, bounds, callable }) => {
      const declaration = b.declaration(index);
      if (declaration.kind === 'alias') declaration.type = this.type(callable);
      else declaration.bases = this.all(bounds);
      return b.ref(index);
    });
  }

  private all(nodes: readonly SyntaxNode[] = []): Expr[] {
    return nodes.filter(({ type }) => type !== 'lifetime').map((node) => this.type(node));
  }

  private namedType(node: SyntaxNode, args: readonly Expr[]): Expr {
    const type = this.b.type(this.b.usedAsType(this.path(node), this.line(node)), args);
    // Every crate has its own `Result<T>`.
    const isResult = args.length > 0 && node.text.endsWith('Result');
    return isResult ? this.b.first(type, this.b.type(this.standard('Result'), args)) : type;
  }

  private functionType(node: SyntaxNode): Expr {
    const types = this.all(
      node
        .field('parameters')
        ?.children.map((each) => (each.type === 'parameter' ? (each.field('type') ?? each) : each)),
    );
    const parameters = types.map((type) => ({ name: '', type }));
    return this.b.ref(
      this.b.declare({ kind: 'function', name: '', parameters, type: this.type(node.field('return_type')) }),
    );
  }

  private scoped(node: SyntaxNode, prefix: Expr | undefined): Expr {
    const start = node.field('path');
    const name = node.field('name');
    if (name?.type === 'super') return this.ancestor(node.text.split('super').length - 1);
    if (!start) return this.b.module(specifier('crate', name?.text ?? ''));
    const holder = this.head(start, prefix);
    return this.b.member(
      /^[A-Z]/.test(lastName(start)) && prefix === undefined ? this.b.usedAsType(holder, this.line(start)) : holder,
      name?.text ?? '',
    );
  }

  /** The module this many levels above the current one. */
  private ancestor(levels: number): Expr {
    const inline = this.modules[this.modules.length - 1 - levels];
    if (inline) return inline.value;
    const above = levels - this.modules.length;
    if (above === 0) return this.b.module(specifier('file', this.fileName));
    return this.b.module(
      specifier('owner', '../'.repeat(this.fileName === 'mod.rs' ? above : above - 1).replace(/\/$/, '')),
    );
  }
}

/** The name under which `use` and `mod` also bind what may be a module, out of the way of variables. */
export const moduleName = (name: string): string => `${name}::`;
