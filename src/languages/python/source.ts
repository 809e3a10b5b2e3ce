// The state that the parts of the extractor share while they lower one file.
import { FactsBuilder, FILE } from '../builder.ts';
import type { DeclarationIndex, Expr } from '../facts.ts';
import type { Parse, SyntaxNode } from '../syntax/parser.ts';

/** How a block ends: by running on, by `break` or `continue`, or by `return` or `raise`. */
export type Ending = 'continues' | 'jumps' | 'exits';

export interface Decorator {
  /** As `Source.lastName` gives it: `fixture` for `@pytest.fixture(scope="module")`. */
  name: string;
  node: SyntaxNode;
}

export interface FunctionSyntax {
  node: SyntaxNode;
  name: string;
  decorators: readonly Decorator[];
  role: 'test' | 'fixture' | undefined;
}

/** The body of the file, of a class or of a function. */
export class Frame {
  /** Parameters and local variables. Reading one is no use of a symbol. */
  readonly locals = new Set<string>();
  /** Names that `def`, `class` or `import` bound here. */
  readonly defined = new Set<string>();
  /** Of a file or class: the latest declaration of each variable. */
  readonly variables = new Map<string, DeclarationIndex>();
  /** Of a class: what its methods assign to their receiver. */
  readonly fields = new Map<string, { values: Expr[]; type?: Expr }>();
  /** Functions whose `@overload` signatures still wait for their body. */
  readonly overloaded = new Set<string>();
  readonly outerNames = new Map<string, 'global' | 'nonlocal'>();
  readonly returns: Expr[] = [];
  readonly yields: Expr[] = [];
  /** Of a method and the functions in it: the name of `self` or `cls`. */
  receiver: string | undefined;
  /** Of a class: the names of the older kind of type variable that it is generic in. */
  typeVariables: readonly string[] = [];
  decorators: readonly Decorator[] = [];
  hasBases = false;
  isEnum = false;
  holdsTests = false;

  constructor(
    readonly kind: 'file' | 'class' | 'function',
    readonly declaration: DeclarationIndex,
    /** With a dot at its end, unless empty. */
    readonly prefix = '',
    readonly parent?: Frame,
  ) {}

  get nearestClass(): Frame | undefined {
    return this.kind === 'class' ? this : this.parent?.nearestClass;
  }
}

/** Expressions and statements contain one another, so their parts call back through this. */
export interface Lowering {
  value(source: Source, node: SyntaxNode | undefined, expected?: () => Expr): Expr;
  block(source: Source, node: SyntaxNode | undefined): Ending;
}

export class Source {
  readonly b: FactsBuilder;
  readonly top = new Frame('file', FILE);
  frame = this.top;
  /** The dotted name that each imported name stands for. */
  readonly origins = new Map<string, string>();
  readonly typeVariables = new Set<string>();

  constructor(
    readonly path: string,
    readonly text: string,
    readonly parse: Parse,
    private readonly lowering: Lowering,
  ) {
    this.b = new FactsBuilder(path, 'python', { narrowsOnAssignment: true });
  }

  /** `expected` gives the type that the context asks for, which types a lambda's parameters. */
  value(node: SyntaxNode | undefined, expected?: () => Expr): Expr {
    return this.lowering.value(this, node, expected);
  }

  block(node: SyntaxNode | undefined): Ending {
    return this.lowering.block(this, node);
  }

  /** Lowers a body in a frame and scope of its own. */
  inside<Result>(kind: 'class' | 'function', declaration: DeclarationIndex, body: (frame: Frame) => Result): Result {
    const outer = this.frame;
    const { name } = this.b.declaration(declaration);
    const frame = new Frame(kind, declaration, name ? `${outer.prefix}${name}.` : outer.prefix, outer);
    if (kind === 'function') frame.receiver = outer.receiver;
    this.frame = frame;
    const result = this.b.inside(declaration, () => body(frame), { shallow: kind === 'class' });
    this.frame = outer;
    return result;
  }

  /** The dotted name of something imported, such as `typing.cast`, or the bare name of a built-in. */
  originOf(node: SyntaxNode | undefined): string | undefined {
    if (node?.type === 'identifier') {
      const name = node.text;
      return this.origins.get(name) ?? (this.b.isBound(name) ? undefined : name);
    }
    const object = node?.type === 'attribute' ? this.originOf(node.firstChild) : undefined;
    return object && `${object}.${node?.field('attribute')?.text}`;
  }

  /** The last part of a dotted name, with renaming on import undone. It looks through a call or subscript. */
  lastName(node: SyntaxNode | undefined): string {
    switch (node?.type) {
      case 'identifier': {
        const name = this.origins.get(node.text) ?? node.text;
        return name.slice(name.lastIndexOf('.') + 1);
      }
      case 'attribute':
        return node.field('attribute')?.text ?? '';
      case 'type':
      case 'call':
      case 'subscript':
      case 'generic_type':
        return this.lastName(node.firstChild);
      default:
        return '';
    }
  }
}
