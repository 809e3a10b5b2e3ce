// Kotlin's calls, members and lambdas.
import type { FactsBuilder } from '../builder.ts';
import { LAST_PARAMETER, methodKey, UNKNOWN } from '../expressions.ts';
import type { Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { type Behaviour, STANDARD_EXTENSIONS } from './outline.ts';
import { extensionKey, nameOf, RECEIVER_KEY, type Types, typeIn } from './types.ts';

interface Lambda {
  receiver?: Expr;
  parameter(position: number): Expr;
}

export const getterOf = (name: string): string => `get${name.charAt(0).toUpperCase()}${name.slice(1)}`;

export class Calls {
  readonly locals = new Set<string>();

  constructor(
    private readonly b: FactsBuilder,
    private readonly types: Types,
    private readonly lower: (node: SyntaxNode | undefined) => Expr,
  ) {}

  /** A member, or else an extension. The member comes again so that an unknown receiver stays unknown. */
  member(receiver: Expr, key: string): Expr {
    const member = this.b.member(receiver, key);
    return this.b.first(member, this.extension(receiver, key), member);
  }

  private extension(receiver: Expr, key: string): Expr {
    return this.b.call(this.b.name(extensionKey(key)), [receiver]);
  }

  navigation(node: SyntaxNode): Expr {
    const { b } = this;
    const receiver = this.lower(node.firstChild);
    const name = nameOf(node.children.at(-1));
    if (name === 'class') return this.types.literal('KClass');
    if (name === 'java' && node.firstChild?.text.endsWith('::class')) return this.types.literal('Class');
    if (node.child('::'))
      return b.used(b.first(this.member(receiver, methodKey(name)), b.member(receiver, name)), node.endLine);
    const property = b.used(this.member(receiver, name), node.endLine);
    // Java's getters read as properties.
    const getter = b.implied(b.call(b.member(receiver, methodKey(getterOf(name)))), node.endLine);
    return b.first(property, getter, property);
  }

  operator(receiver: Expr, name: string, args: readonly Expr[], line: number): Expr {
    return this.b.implied(this.b.call(this.member(receiver, methodKey(name)), args), line);
  }

  call(node: SyntaxNode): Expr {
    const { b } = this;
    const lambda = node.child('annotated_lambda')?.child('lambda_literal');
    const first = node.firstChild as SyntaxNode;
    const head = lambda && !node.child('value_arguments') && first.type === 'call_expression' ? first : node;
    // The grammar binds a prefix operator more tightly than the call after it.
    const written = head.firstChild as SyntaxNode;
    const target =
      written.type === 'unary_expression' && written.field('operator')?.start === written.start
        ? (written.firstChild as SyntaxNode)
        : written;
    const isMember = target.type === 'navigation_expression';
    const name = isMember || target.type === 'identifier' ? nameOf(isMember ? target.children.at(-1) : target) : '';
    const receiver = isMember ? this.lower(target.firstChild) : undefined;
    const callee = name ? this.callee(receiver, name) : this.lower(target);
    const typeArguments = this.types.argumentsOf(head);
    const pending = b.pending();
    const args = this.arguments(head, pending);

    const behaviour = STANDARD_EXTENSIONS.get(name === 'with' && !isMember ? 'run' : name);
    const subject = (name === 'with' ? args[0] : receiver) ?? b.name('this');
    const given = behaviour ? this.standardLambda(behaviour, subject) : this.expectedLambda(pending, args.length);
    const block = lambda ? this.lambda(lambda, given) : undefined;
    if (block !== undefined) args.push(b.keyword(LAST_PARAMETER, block));
    const call = b.call(typeArguments.length > 0 ? b.apply(callee, typeArguments) : callee, args);
    b.fill(pending, call);
    b.called(typeArguments.length > 0 ? b.call(callee, args) : call, target.endLine);
    if (name === 'filterIsInstance') return this.types.standard('List', ...typeArguments);
    return behaviour ? b.first(call, this.standardResult(behaviour, subject, b.call(block ?? UNKNOWN))) : call;
  }

  arguments(call: SyntaxNode | undefined, pending: Expr = UNKNOWN): Expr[] {
    const { b } = this;
    return (call?.child('value_arguments')?.children ?? []).map((argument, index) => {
      const node = argument.children.at(-1);
      const value =
        node?.type === 'lambda_literal' ? this.lambda(node, this.expectedLambda(pending, index)) : this.lower(node);
      if (node?.type === 'spread_expression') return b.spread(value);
      return argument.child('=') ? b.keyword(nameOf(argument.firstChild), value) : value;
    });
  }

  lambda(node: SyntaxNode, { receiver, parameter }: Lambda): Expr {
    const { b } = this;
    const index = b.declare({ kind: 'function', name: '' });
    const parameters = node.child('lambda_parameters')?.children;
    const body = (): void => {
      if (receiver !== undefined) b.bind('this', b.first(receiver, b.boundTo('this') ?? UNKNOWN));
      if (!parameters) b.bind('it', b.first(parameter(0), b.boundTo('it') ?? UNKNOWN, parameter(0)));
      for (const [position, each] of parameters?.entries() ?? []) this.destructure(each, parameter(position));
      const statements = node.children.filter(({ type }) => type !== 'lambda_parameters');
      b.declaration(index).inferred = statements.map(this.lower).at(-1);
    };
    b.inside(index, body, { implicitReceiver: receiver });
    return b.ref(index);
  }

  /** Binds `name`, `name: Type` or `(first, second)`. */
  destructure(node: SyntaxNode | undefined, value: Expr): void {
    const { b } = this;
    if (node?.type === 'variable_declaration') {
      const name = nameOf(node.child('identifier'));
      b.bind(name, typeIn(node) ? this.types.type(node) : value);
      this.locals.add(name);
    } else
      for (const [index, part] of node?.children.entries() ?? [])
        this.destructure(part, b.call(b.member(value, methodKey(`component${index + 1}`))));
  }

  /** A name that is called is a function, a class, or a variable that holds a function. */
  private callee(receiver: Expr | undefined, name: string): Expr {
    const { b } = this;
    const key = methodKey(name);
    const isClass = /^\p{Lu}/u.test(name);
    if (receiver === undefined)
      return isClass
        ? b.first(b.name(name), b.name(key))
        : b.first(b.name(key), b.name(name), this.extension(b.name('this'), key), b.name(key));
    const method = b.member(receiver, key);
    return b.first(method, isClass ? b.member(receiver, name) : this.extension(receiver, key), method);
  }

  private expectedLambda(call: Expr, position: number): Lambda {
    const { b } = this;
    const expected = b.expected(call, position);
    return { receiver: b.member(expected, RECEIVER_KEY), parameter: (at) => b.parameterOf(expected, at) };
  }

  private standardLambda({ passes }: Behaviour, subject: Expr): Lambda {
    if (passes === 'this') return { receiver: subject, parameter: () => UNKNOWN };
    const passed = passes === 'receiver' ? subject : this.types.elementOf(subject);
    return { parameter: (position) => (position === (passes === 'indexedElement' ? 1 : 0) ? passed : UNKNOWN) };
  }

  private standardResult({ gives }: Behaviour, subject: Expr, ofLambda: Expr): Expr {
    const { types } = this;
    if (gives === 'receiver') return subject;
    if (gives === 'lambda') return ofLambda;
    if (gives === 'element') return types.elementOf(subject);
    return gives === 'lambdas' ? types.standard('List', ofLambda) : UNKNOWN;
  }
}
