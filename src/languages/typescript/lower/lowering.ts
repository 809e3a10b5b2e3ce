import type { Expression, Node, Span, Statement, TSType } from 'oxc-parser';
import type { Properties, SymbolKind } from '../../../graph/model.ts';
import type { FactsBuilder } from '../../builder.ts';
import { UNKNOWN } from '../../expressions.ts';
import type { Declaration, DeclarationIndex, Expr } from '../../facts.ts';
import { AWAITED, ELEMENT } from '../keys.ts';
import type { Dialect } from '../parse.ts';
import type { Source } from './source.ts';

export interface FileInfo {
  path: string;
  language: string;
  dialect: Dialect;
}

/** What a definition is called, and where it stands. */
export interface Naming {
  name: string;
  /** The whole statement or member, above which its doc comment is. */
  span: Span;
  /** By default the name, after the current prefix. */
  qualname?: string;
  kind?: SymbolKind;
  props?: Properties;
  merge?: boolean;
  suffix?: string;
  /** The declared type of the variable that holds a function. */
  annotation?: TSType;
}

/** The class or object whose member is being lowered. */
export interface Home {
  declaration: DeclarationIndex;
  /** The value of `this`. */
  self: Expr;
  /** Whether `this.key = value` defines the member, as it does where nothing else says what the member is. */
  takesAssignment?(key: string): boolean;
  qualname?: string;
}

/** The function that is being lowered. */
export interface Frame {
  returned: Expr[];
  yielded: Expr[];
  /** The type that gives a returned callback its parameters. */
  expectedResult: Expr;
}

/** The parts of the grammar that contain each other. They meet here, so that their files need not import each other. */
export interface Grammar {
  /** `expected` is the type that the place asks for. */
  expression(cx: Lowering, node: Expression, expected: Expr): Expr;
  /** An expression that is given a name, so that a function, class or object in it is named too. */
  definition(cx: Lowering, node: Expression, naming: Naming, expected: Expr): Expr;
  statement(cx: Lowering, node: Statement): void;
  type(cx: Lowering, node: TSType): Expr;
}

/** The state of one file on its way from syntax to facts. */
export class Lowering {
  /** The qualified name that new symbols stand under, with its dot. */
  prefix = '';
  frame: Frame | undefined;
  home: Home | undefined;
  /** The test suite that is being lowered. */
  suite: { declaration: DeclarationIndex; titles: string[]; isTemplate: boolean } | undefined;
  /** Whether this is among the arguments of a call, where a function in an object is only a callback. */
  inArguments = false;
  /** The qualified name of the last function that had no body, whose overloads may follow. */
  openSignature: string | undefined;
  /** What CommonJS assignments export: the whole `module.exports`, and an object for single names. */
  readonly commonJs: { whole: Expr[]; named?: DeclarationIndex; isUsed: boolean } = { whole: [], isUsed: false };
  readonly interfaces = new Set<string>();
  /** Plain functions that are given a prototype, and so are classes. */
  readonly constructors = new Set<string>();
  readonly isJavaScript: boolean;

  constructor(
    readonly file: FileInfo,
    readonly b: FactsBuilder,
    /** A component has several texts, which are lowered in turn. */
    public source: Source,
    private readonly grammar: Grammar,
  ) {
    this.isJavaScript = file.dialect === 'jsx' || file.dialect === 'js';
  }

  expression(node: Expression, expected: Expr = UNKNOWN): Expr {
    return this.grammar.expression(this, node, expected);
  }

  definition(node: Expression, naming: Naming, expected: Expr = UNKNOWN): Expr {
    return this.grammar.definition(this, node, naming, expected);
  }

  statement(node: Statement): void {
    this.grammar.statement(this, node);
  }

  statements(nodes: readonly Statement[]): void {
    for (const node of nodes) this.grammar.statement(this, node);
  }

  type(node: TSType): Expr {
    return this.grammar.type(this, node);
  }

  annotation(node: { typeAnnotation: TSType } | null | undefined): Expr | undefined {
    return node ? this.type(node.typeAnnotation) : undefined;
  }

  typeArguments(node: { params: TSType[] } | null | undefined): Expr[] {
    return node ? node.params.map((argument) => this.type(argument)) : [];
  }

  line(node: Span): number {
    return this.source.lineAt(node.start);
  }

  qualnameOf({ name, qualname }: Naming): string {
    return qualname ?? this.prefix + name;
  }

  /** Declares a node of the graph. Its signature is the text of `head`. */
  declareSymbol(declaration: Declaration, kind: SymbolKind, naming: Naming, head?: Span): DeclarationIndex {
    const { span, props, merge, suffix } = naming;
    const { source } = this;
    return this.b.declare(declaration, {
      kind: naming.kind ?? kind,
      line: source.lineAt(span.start),
      endLine: source.lineAt(span.end - 1),
      signature: head && signatureOf(source.text, head),
      doc: source.docAbove(span.start),
      qualname: this.qualnameOf(naming),
      props,
      merge,
      suffix,
    });
  }

  /** Lowers `body` with new symbols standing under this name. */
  under<Result>(naming: Naming | undefined, body: () => Result): Result {
    if (!naming) return body();
    const outer = this.prefix;
    this.prefix = `${this.qualnameOf(naming)}.`;
    const result = body();
    this.prefix = outer;
    return result;
  }

  /** An instance of a class of the library outline, whatever the project calls by that name. */
  builtIn(name: string, ...typeArguments: Expr[]): Expr {
    return this.b.type(this.b.global(name), typeArguments);
  }

  awaited(value: Expr): Expr {
    return value === UNKNOWN ? UNKNOWN : this.b.unwrap(value, AWAITED);
  }

  elementOf(iterable: Expr): Expr {
    return this.member(iterable, ELEMENT);
  }

  member(object: Expr, key: string): Expr {
    return object === UNKNOWN ? UNKNOWN : this.b.member(object, key);
  }

  /** The key of a member, unless it is computed from something other than a literal or a well-known symbol. */
  keyOf(key: Node, computed: boolean): string | undefined {
    if (key.type === 'Literal') return String(key.value);
    if (key.type === 'PrivateIdentifier') return `#${key.name}`;
    if (!computed && key.type === 'Identifier') return key.name;
    const isSymbol =
      key.type === 'MemberExpression' && key.object.type === 'Identifier' && key.object.name === 'Symbol';
    return isSymbol ? `[${this.source.text.slice(key.start, key.end)}]` : undefined;
  }
}

function signatureOf(text: string, { start, end }: Span): string {
  const head = text.slice(start, Math.min(end, start + 600)).trim();
  return head.replace(/^export (?:default )?/, '').replace(/ ?(?:=>|[;,={])$/, '');
}
