// Classes, modules, constants and methods.
import { UNKNOWN } from '../expressions.ts';
import type { Declaration, DeclarationIndex, Expr, SymbolInfo } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { BODIES, isTestFile, OUTLINE } from './semantics.ts';
import { literalName, type Owner, type Source, splitLast, yieldKey } from './source.ts';
import { declareTypeParameters, docOf, parameterType, resultType } from './yard.ts';

const DEFINES_CLASS = /^(::)?(Struct\.new|Data\.define|Class\.new|Module\.new)\b/;

export function symbolOf(node: SyntaxNode, kind: SymbolInfo['kind']): SymbolInfo {
  const end = (node.field('parameters') ?? node.field('superclass') ?? node.field('name'))?.end;
  const signature =
    end === undefined ? node.text.slice(0, 120).split('\n', 1)[0] : node.text.slice(0, end - node.start);
  return { kind, line: node.line, endLine: node.endLine, signature, doc: docOf(node) };
}

function nestedName({ place: { owner } }: Source, name: string): string {
  if (!owner) return name;
  const outer = owner.isModule ? owner.qualname.replace(/\.?[^.]*$/, '') : owner.qualname;
  return outer ? `${outer}.${name}` : name;
}

export function lowerClass(source: Source, node: SyntaxNode): void {
  const written = node.field('name')?.text;
  const body = node.field('body');
  const superclass = node.field('superclass')?.firstChild;
  if (!written) return;
  const isNested = (child: SyntaxNode): boolean => child.type === 'class' || child.type === 'module';
  // What is opened only to hold other classes is a namespace, and no node.
  if (!superclass && body?.children.every(isNested)) {
    const nesting = [source.fullName(written), ...source.place.nesting];
    source.at({ nesting }, () => source.lower(body));
  } else {
    defineClass(source, node, written, superclass, () => source.lower(body));
  }
}

/** Each opening is a node that is named, and a block of members that extends every opening of that name. */
function defineClass(
  source: Source,
  node: SyntaxNode,
  written: string,
  superclass: SyntaxNode | undefined,
  lowerBody: () => void,
): void {
  const { b, place } = source;
  const [, name] = splitLast(written);
  const fullName = source.fullName(written);
  const qualname = nestedName(source, name);
  const info = { ...symbolOf(node, 'Class'), qualname };
  const index = b.declare({ kind: 'class', name }, info);
  const named = b.ref(index);
  const openings = b.union([named, source.published(fullName)]);
  const body = source.path === OUTLINE ? index : b.declare({ kind: 'class', name: '', extends: openings });
  if (body !== index) b.publish(BODIES, name, b.ref(body));
  const base = superclass && b.onBehalfOf(index, () => lowerSuperclass(source, superclass, name));
  b.declaration(body).bases = base === undefined ? [] : [b.type(base)];
  source.addConstant(fullName, named);

  const holdsTests = isTestFile(source.path) || /Test(Case)?$/.test(superclass?.text ?? '');
  const owner: Owner = { body, named, qualname, isModule: node.type === 'module', variables: new Map(), holdsTests };
  const inner = { owner, isStatic: true, definesStatic: false, nesting: [fullName, ...place.nesting] };
  source.at({ ...inner, method: undefined, suite: undefined, locals: new Set() }, () =>
    b.onBehalfOf(index, () =>
      b.inside(body, () => {
        b.declaration(index).typeParameters = declareTypeParameters(source, info.doc);
        lowerBody();
      }),
    ),
  );
}

function lowerSuperclass(source: Source, node: SyntaxNode, ownName: string): Expr {
  if (node.type !== 'constant' && node.type !== 'scope_resolution') return source.lower(node);
  // In `class Error < Error`, the class does not exist yet, so its namesake further out is meant.
  const nesting = source.place.nesting.slice(node.text === ownName ? 1 : 0);
  return source.b.imported(
    source.at({ nesting }, () => source.constant(node.text, false)),
    node.line,
  );
}

export function lowerSingletonClass(source: Source, node: SyntaxNode): void {
  source.at({ definesStatic: true, locals: new Set() }, () => source.lower(node.field('body')));
}

export function lowerConstant(source: Source, assignment: SyntaxNode, written: string): void {
  const { b, place } = source;
  const right = assignment.field('right');
  if (right?.type === 'call' && DEFINES_CLASS.test(right.text)) {
    const args = right.field('arguments')?.children ?? [];
    defineClass(source, assignment, written, right.text.startsWith('Class') ? args[0] : undefined, () => {
      for (const field of args) defineAccessor(source, field, '');
      source.lower(right.field('block')?.field('body'));
    });
    return;
  }
  const [, name] = splitLast(written);
  const declaration: Declaration = { kind: 'variable', name };
  const qualname = place.owner && `${place.owner.qualname}.${name}`;
  const index = b.declare(declaration, { ...symbolOf(assignment, 'Variable'), qualname });
  declaration.inferred = b.onBehalfOf(index, () => source.lower(right));
  source.addConstant(source.fullName(written), b.ref(index));
}

/** A method that has no `def`. `node` is where it is declared. */
export function declareMethod(source: Source, node: SyntaxNode, name: string, result: Expr): DeclarationIndex {
  const { b, place } = source;
  const info: SymbolInfo = {
    kind: 'Function',
    line: node.line,
    endLine: node.endLine,
    suffix: place.definesStatic ? 'self' : undefined,
  };
  const index = b.declare({ kind: 'function', name, inferred: result }, info);
  source.addMethod(name, b.ref(index), place.definesStatic);
  return index;
}

/** `sign` is `=` for a writer. */
export function defineAccessor(source: Source, node: SyntaxNode, sign: '' | '='): void {
  const { b, place } = source;
  const name = literalName(node);
  if (!name) return;
  const variable = source.at({ isStatic: place.definesStatic }, () => b.member(source.self, `@${name}`));
  const macro = node.parent?.parent;
  declareMethod(source, node, name + sign, resultType(source, macro && docOf(macro)) ?? variable);
}

export function lowerMethod(source: Source, node: SyntaxNode): void {
  const { b, place } = source;
  const name = node.field('name')?.text;
  if (!name) return;
  const isStatic = node.type === 'singleton_method' || place.definesStatic;
  const constructs = name === 'initialize';
  const isTest = !isStatic && name.startsWith('test_') && place.owner?.holdsTests === true;
  const info = symbolOf(node, isTest ? 'Test' : 'Function');
  if (isStatic) info.suffix = 'self';
  if (constructs) info.props = { constructs };
  const declaration: Declaration = { kind: 'function', name, standalone: constructs };
  const index = b.declare(declaration, info);
  // `def object.name` adds to one object that cannot be told.
  const object = node.field('object');
  if (!object || object.type === 'self' || object.type === 'constant') source.addMethod(name, b.ref(index), isStatic);

  const method = { name, returns: [] as Expr[], yields: [] as Expr[][] };
  source.at({ isStatic, definesStatic: false, method, locals: new Set() }, () =>
    b.inside(index, () => {
      for (const parameter of node.field('parameters')?.children ?? []) lowerParameter(source, parameter, info.doc);
      if (isTest) for (const hook of ['setup', 'teardown']) b.implied(b.call(source.ownMethod(hook)), node.line);
      const last = source.lower(node.field('body'));
      declaration.type = resultType(source, info.doc);
      declaration.inferred = b.union([...method.returns, last]);
    }),
  );
  if (!place.owner) return;
  for (const [position, values] of method.yields.entries()) {
    const yielded = b.declare({ kind: 'variable', name: yieldKey(name, position), inferred: b.union(values) });
    source.addMethod(yieldKey(name, position), b.ref(yielded), isStatic);
  }
}

function lowerParameter(source: Source, node: SyntaxNode, doc: string | undefined): void {
  const name = (node.field('name') ?? node).text;
  const fallback = source.lower(node.field('value'));
  // A default that is an object of the project shows what the parameter is for.
  const given = node.field('value')?.type === 'call' ? source.b.union([fallback, UNKNOWN]) : UNKNOWN;
  const rest = node.type === 'splat_parameter' ? source.container('Array', UNKNOWN) : undefined;
  source.declareLocal(name, parameterType(source, doc, name) ?? rest ?? given);
}
