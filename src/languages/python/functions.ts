// Functions, methods and lambdas.
import { UNKNOWN } from '../expressions.ts';
import type { Declaration, DeclarationIndex, Expr, SymbolInfo } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { declareTypeParameters, lowerGuard, lowerType, typeVariablesIn } from './annotations.ts';
import { applyDecorators, decoratorsOf, isAccessor } from './decorators.ts';
import {
  bindParameter,
  type LoweredParameter,
  lowerParameter,
  parametersOf,
  signatureOf,
  type WrittenParameter,
} from './parameters.ts';
import { abstractOf, asyncElementOf, elementOf } from './protocols.ts';
import { isTest, offerFixture, requestFixtures } from './pytest.ts';
import type { Decorator, Frame, FunctionSyntax, Source } from './source.ts';
import { docstringOf, headerOf } from './text.ts';

const CONSTRUCTORS = ['__init__', '__new__', '__post_init__'];
const IMPLICIT_CLASS_METHODS = ['__new__', '__init_subclass__', '__class_getitem__'];
const PROPERTY = /property$|^reify$|^lazy_attribute$/i;

const has = (decorators: readonly Decorator[], name: string): boolean => decorators.some((each) => each.name === name);

/** `whole` includes the decorators. */
export function lowerFunction(source: Source, node: SyntaxNode, whole: SyntaxNode): void {
  const { b, frame } = source;
  const name = node.field('name')?.text;
  if (!name) return;
  const decorators = decoratorsOf(source, whole);
  const role = has(decorators, 'fixture') ? 'fixture' : isTest(source, name) ? 'test' : undefined;
  const isOverload = has(decorators, 'overload');
  const followsOverload = frame.overloaded.has(name);
  const addsAccessor = frame.defined.has(name) && decorators.some((each) => isAccessor(each.name));
  const constructs = frame.kind === 'class' && CONSTRUCTORS.includes(name);

  const declaration: Declaration = { kind: 'function', name };
  if (isOverload) declaration.overload = true;
  if (constructs || /^__.*[^_]$/.test(name)) declaration.standalone = true;
  if (frame.kind === 'class' && decorators.some((each) => PROPERTY.test(each.name))) declaration.getter = true;
  const index = b.declare(declaration, {
    kind: role === 'test' ? 'Test' : 'Function',
    line: whole.line,
    endLine: whole.endLine,
    signature: addsAccessor ? undefined : headerOf(node, source.text),
    doc: docstringOf(node.field('body')),
    merge: followsOverload || addsAccessor,
    props: constructs ? { constructs } : undefined,
  });

  const decorated = applyDecorators(source, decorators, index);
  if (decorators.length > 0 && !role && !declaration.getter && !isOverload) declaration.becomes = decorated;
  b.onBehalfOf(index, () => b.block(() => lowerSignatureAndBody(source, { node, name, decorators, role }, index)));

  if (role === 'fixture') offerFixture(source, name, decorators, b.ref(index));
  if (isOverload) frame.overloaded.add(name);
  else frame.overloaded.delete(name);
  // Callers see the overloads and the getter, which share their node with what follows them.
  if (!addsAccessor && (isOverload || !followsOverload)) b.bind(name, b.ref(index), { adds: followsOverload });
  frame.defined.add(name);
}

function lowerSignatureAndBody(source: Source, syntax: FunctionSyntax, index: DeclarationIndex): void {
  const { b, frame: outer } = source;
  const { node, name, decorators, role } = syntax;
  const declaration = b.declaration(index);
  const written = parametersOf(node);
  const takesReceiver = outer.kind === 'class' && !has(decorators, 'staticmethod') && written[0]?.stars === '';
  const receiver = takesReceiver ? written.shift() : undefined;
  const result = node.field('return_type');

  const own = declareTypeParameters(source, node.field('type_parameters'));
  const mentioned = typeVariablesIn(source, [...written.map((each) => each.annotation), result]);
  for (const variable of mentioned) if (!outer.typeVariables.includes(variable)) own.push(b.name(variable));
  if (own.length > 0) declaration.typeParameters = own;
  const parameters = written.map((each) => lowerParameter(source, each));
  declaration.parameters = signatureOf(parameters);
  if (role) requestFixtures(source, syntax, parameters);
  else if (receiver && outer.hasBases && !declaration.standalone) inheritTypes(source, name, parameters);
  const declared = returnsReceiver(source, receiver, result) ? b.self(outer.declaration) : lowerType(source, result);
  const guard = lowerGuard(source, result);
  if (guard !== undefined) declaration.guard = guard;

  source.inside('function', index, (frame) => {
    for (const parameter of parameters) bindParameter(source, parameter);
    if (receiver)
      bindReceiver(source, receiver.name, has(decorators, 'classmethod') || IMPLICIT_CLASS_METHODS.includes(name));
    source.block(node.field('body'));
    if (declared === UNKNOWN)
      declaration.inferred = resultOfCall(source, syntax, frame, inferredResult(source, node, frame));
    else declaration.type = resultOfCall(source, syntax, frame, declared);
  });
}

/** An override without annotations takes what the method that it overrides declares. */
function inheritTypes({ b, frame }: Source, name: string, parameters: readonly LoweredParameter[]): void {
  const overridden = b.member(b.super(frame.declaration), name);
  for (const [position, parameter] of parameters.entries())
    if (!parameter.annotation && parameter.value === UNKNOWN) parameter.value = b.parameterOf(overridden, position);
}

/** `def copy(self: T) -> T` is the older spelling of `Self`. */
function returnsReceiver(
  source: Source,
  receiver: WrittenParameter | undefined,
  result: SyntaxNode | undefined,
): boolean {
  const [variable] = receiver?.annotation ? typeVariablesIn(source, [receiver.annotation]) : [];
  const isBare = (node: SyntaxNode | undefined): boolean =>
    node?.text.replace(/^\S*[tT]ype\[|["'\]]/g, '') === variable;
  return variable !== undefined && isBare(receiver?.annotation) && isBare(result);
}

function bindReceiver({ b, frame }: Source, name: string, isClass: boolean): void {
  const self = b.self((frame.parent as Frame).declaration);
  b.bind(name, isClass ? b.classOf(self) : self);
  frame.locals.add(name);
  frame.receiver = name;
}

/** A method that returns nothing may be a placeholder for overrides that do. */
function inferredResult({ b }: Source, node: SyntaxNode, { yields, returns }: Frame): Expr {
  if (yields.length > 0) return abstractOf(b, node.child('async') ? 'AsyncGenerator' : 'Generator', b.union(yields));
  return returns.length > 0 ? b.union(returns) : UNKNOWN;
}

/** What a caller gets, given what the body gives. For a fixture, that is what a test gets. */
function resultOfCall({ b }: Source, { node, decorators, role }: FunctionSyntax, frame: Frame, given: Expr): Expr {
  const isAsync = node.child('async') !== undefined;
  const yielded = (): Expr => (isAsync ? asyncElementOf : elementOf)(b, given);
  if (role === 'fixture') return frame.yields.length > 0 ? yielded() : given;
  if (has(decorators, 'contextmanager')) return abstractOf(b, 'ContextManager', yielded());
  if (has(decorators, 'asynccontextmanager')) return abstractOf(b, 'AsyncContextManager', yielded());
  return isAsync && frame.yields.length === 0 ? abstractOf(b, 'Awaitable', given) : given;
}

/** `expected` is the type of function that the context asks for. */
export function lowerLambda(source: Source, node: SyntaxNode, expected: Expr): Expr {
  const index = source.b.declare({ kind: 'function', name: '' });
  lowerLambdaBody(source, node, index, expected, false);
  return source.b.ref(index);
}

/** `name = lambda: ...` defines a function as `def` does. */
export function lowerNamedLambda(source: Source, node: SyntaxNode, name: string, info: SymbolInfo): void {
  const { b, frame } = source;
  const index = b.declare({ kind: 'function', name }, info);
  lowerLambdaBody(source, node, index, UNKNOWN, frame.kind === 'class');
  b.bind(name, b.ref(index));
  frame.defined.add(name);
}

function lowerLambdaBody(
  source: Source,
  node: SyntaxNode,
  index: DeclarationIndex,
  expected: Expr,
  isMethod: boolean,
): void {
  const { b } = source;
  const parameters = parametersOf(node).map((each) => lowerParameter(source, each));
  const receiver = isMethod ? parameters.shift() : undefined;
  b.declaration(index).parameters = signatureOf(parameters);
  source.inside('function', index, () => {
    for (const [position, parameter] of parameters.entries())
      bindParameter(
        source,
        parameter.fallback ? parameter : { ...parameter, value: b.parameterOf(expected, position) },
      );
    if (receiver) bindReceiver(source, receiver.name, false);
    b.declaration(index).inferred = source.value(node.field('body'));
  });
}
