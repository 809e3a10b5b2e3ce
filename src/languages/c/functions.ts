// Function definitions, the test macros that look like them, and macros that take arguments.
import { type FactsBuilder, FILE } from '../builder.ts';
import { UNKNOWN } from '../expressions.ts';
import type { Declaration, Expr, SymbolInfo } from '../facts.ts';
import { describe } from '../syntax/describe.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import type { Bodies } from './bodies.ts';
import { hasKeyword, segmentsOf, unwrap } from './declarators.ts';
import { callsInMacro } from './macros.ts';
import { CONSTRUCTOR_KEY } from './names.ts';
import { isInOtherBuild } from './platforms.ts';
import type { Types } from './types.ts';
import type { Visibility } from './visibility.ts';

const TEST_MACRO = /^(\w*TEST\w*|SCENARIO|Test)\s*\(([^()]*)\)/;
const ANY_ARGUMENTS = [{ name: '', type: UNKNOWN, rest: true }];

export class Functions {
  /** The last function's qualified name and parameter types, to join a `const` twin or an `#else` to it. */
  private previous = '';

  constructor(
    private readonly b: FactsBuilder,
    private readonly types: Types,
    private readonly bodies: Bodies,
    private readonly visibility: Visibility,
    private readonly isCpp: boolean,
  ) {}

  /** `node` is a definition, or the declaration of a pure virtual method. */
  define(node: SyntaxNode, template?: SyntaxNode): void {
    const { b, visibility } = this;
    const { name: nameNode, signature } = unwrap(node.field('declarator'));
    const segments = segmentsOf(nameNode);
    const qualifier = segments.slice(0, -1);
    const name = segments.at(-1) ?? '_';
    const className = visibility.holder === undefined ? qualifier.at(-1) : b.declaration(visibility.holder).name;
    const constructs = name === className;
    const declaration: Declaration = { kind: 'function', name, overload: true, isVariant: isInOtherBuild(node) };
    if (constructs || hasKeyword(node, 'static')) declaration.standalone = true;
    const info = this.infoOf(template ?? node, node, signature, `${className} ${segments}`);
    if (constructs) info.props = { constructs };
    const block = qualifier.length > 0 ? visibility.blockFor(qualifier) : undefined;
    if (block !== undefined)
      info.qualname = [
        ...qualifier.filter(
          (_, count) => visibility.isClass(qualifier.slice(0, count + 1)) || count === qualifier.length - 1,
        ),
        name,
      ].join('.');
    const index =
      block === undefined ? b.declare(declaration, info) : b.inside(block, () => b.declare(declaration, info));
    visibility.add(
      [...qualifier, constructs ? CONSTRUCTOR_KEY : name],
      b.ref(index),
      name !== 'main' && !hasKeyword(node, 'static'),
    );
    this.inClasses(qualifier, () =>
      b.inside(index, () => {
        if (block !== undefined) b.bind('this', b.self(block));
        declaration.typeParameters = this.types.typeParameters(template?.field('parameters'));
        const trailing = signature?.parent?.child('trailing_return_type')?.firstChild;
        declaration.type = this.types.type(trailing ?? node.field('type'));
        declaration.parameters = this.types.parameters(signature);
        for (const parameter of declaration.parameters) b.bind(parameter.name, parameter.type);
        this.lowerBody(node.child('field_initializer_list'), node.field('body') ?? node.child('try_statement'));
      }),
    );
  }

  /** `TEST(Suite, Name) { ... }` and its kin. Returns whether `head` is one. */
  defineTest(head: SyntaxNode, body: SyntaxNode | undefined): boolean {
    const { b } = this;
    const [, macro, list] = (body?.type === 'compound_statement' && TEST_MACRO.exec(head.text.slice(0, 300))) || [];
    if (!body || list === undefined) return false;
    const title = /"(.*?)"/.exec(list)?.[1];
    const titles = title === undefined ? list.split(',').map((part) => part.trim()) : [title];
    const info: SymbolInfo = {
      kind: 'Test',
      qualname: titles.join('.'),
      line: head.line,
      endLine: body.endLine,
      signature: `${macro}(${list})`,
    };
    const index = b.declare({ kind: 'function', name: titles.at(-1) || '_' }, info);
    const fixture = titles.length > 1 ? titles.slice(0, 1) : [];
    this.inClasses(fixture, () => b.inside(index, () => this.lowerBody(body)));
    return true;
  }

  defineMacro(node: SyntaxNode): void {
    const { b } = this;
    const replacement = node.field('value');
    const parameters = node.field('parameters')?.children.map(({ text }) => text) ?? [];
    const name = node.field('name')?.text ?? '_';
    const about = { ...describe(node, replacement), endLine: replacement?.endLine ?? node.line };
    const index = b.declare(
      { kind: 'function', name, overload: true, isVariant: isInOtherBuild(node), parameters: ANY_ARGUMENTS },
      { kind: 'Function', qualname: name, merge: this.follows(name), ...about },
    );
    this.visibility.addMacro(name, b.ref(index));
    b.inside(index, () => {
      for (const call of callsInMacro(replacement?.text ?? ''))
        if (!parameters.includes(call.name) && call.name !== name)
          b.called(b.call(b.name(call.name), [b.spread(UNKNOWN)]), (replacement?.line ?? 0) + call.line);
    });
  }

  private infoOf(outer: SyntaxNode, node: SyntaxNode, signature: SyntaxNode | undefined, key: string): SymbolInfo {
    const types = signature?.children.map((each) => each.field('type')?.text.replace(/\s+/g, ' ') ?? '...') ?? [];
    const suffix = this.isCpp ? `(${types.join(',')})` : undefined;
    const body = node.child('field_initializer_list') ?? node.field('body');
    return { kind: 'Function', suffix, merge: this.follows(`${key} ${suffix}`), ...describe(outer, body) };
  }

  private follows(key: string): boolean {
    const isSame = key === this.previous;
    this.previous = key;
    return isSame;
  }

  /** A definition of `A::B::f` sees the members of both classes. */
  private inClasses(qualifier: readonly string[], body: () => void, count = 1): void {
    if (count > qualifier.length) body();
    else {
      const implicitReceiver: Expr = this.b.type(this.types.path(qualifier.slice(0, count)));
      this.b.inside(FILE, () => this.inClasses(qualifier, body, count + 1), { implicitReceiver });
    }
  }

  private lowerBody(...parts: (SyntaxNode | undefined)[]): void {
    this.visibility.within(undefined, 'function', () => {
      for (const part of parts) this.bodies.lower(part);
    });
  }
}
