import { UNKNOWN } from '../expressions.ts';
import type { Declaration, Expr } from '../facts.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { declareTypeParameters, isStandard, lowerType, typeVariablesIn } from './annotations.ts';
import { pathOf } from './conditions.ts';
import { applyDecorators, decoratorsOf } from './decorators.ts';
import { positionKey } from './protocols.ts';
import { holdsTests } from './pytest.ts';
import type { Source } from './source.ts';
import { declareFields } from './targets.ts';
import { docstringOf, headerOf } from './text.ts';

/** Bases that add no member. Leaving them out keeps a failed look-up from passing for an outside member. */
const MARKERS = ['object', 'Generic', 'Protocol', 'ABC'];

/** `whole` includes the decorators. */
export function lowerClass(source: Source, node: SyntaxNode, whole: SyntaxNode): void {
  const { b, frame: outer } = source;
  const name = node.field('name')?.text;
  if (!name) return;
  const body = node.field('body');
  const declaration: Declaration = { kind: 'class', name };
  const index = b.declare(declaration, {
    kind: 'Class',
    line: whole.line,
    endLine: whole.endLine,
    signature: headerOf(node, source.text),
    doc: docstringOf(body),
  });
  const decorators = decoratorsOf(source, whole);
  applyDecorators(source, decorators, index);

  const written = node.field('superclasses')?.children ?? [];
  const baseNames = written.map((base) => source.lastName(base));
  const typeVariables = typeVariablesOf(source, written);
  b.block(() => {
    b.onBehalfOf(index, () => {
      const own = declareTypeParameters(source, node.field('type_parameters'));
      declaration.typeParameters = [...own, ...typeVariables.map((variable) => b.name(variable))];
      declaration.bases = written.flatMap((base) => lowerBase(source, base));
    });
    source.inside('class', index, (frame) => {
      frame.typeVariables = typeVariables;
      frame.decorators = decorators;
      frame.hasBases = declaration.bases?.length !== 0;
      frame.isEnum = baseNames.some((base) => /^(Int|Str)?(Enum|Flag)$/.test(base));
      frame.holdsTests = holdsTests(source.path, outer, name, baseNames);
      source.block(body);
      declareFields(source);
      if (baseNames.includes('NamedTuple')) numberFields(source);
      b.addScopeAsMembers();
    });
  });

  if (baseNames.includes('Protocol') && isStandard(source, headOf(written[baseNames.indexOf('Protocol')])))
    declaration.structural = true;
  b.bind(name, b.ref(index));
  outer.defined.add(name);
}

function numberFields({ b, frame }: Source): void {
  for (const [position, field] of [...frame.variables.values()].entries())
    b.addMember(frame.declaration, positionKey(position), b.ref(field));
}

function headOf(base: SyntaxNode | undefined): SyntaxNode | undefined {
  return base?.type === 'subscript' ? base.firstChild : base;
}

/** `Generic[...]` or `Protocol[...]` fixes their order. */
function typeVariablesOf(source: Source, bases: readonly SyntaxNode[]): string[] {
  const generic = bases.filter((base) => base.type === 'subscript');
  const listing = generic.find((base) => MARKERS.includes(source.lastName(base)));
  return listing ? listing.children.slice(1).map((variable) => variable.text) : typeVariablesIn(source, generic);
}

function lowerBase(source: Source, base: SyntaxNode): Expr[] {
  const { b } = source;
  const name = source.lastName(base);
  if (MARKERS.includes(name) && (name === 'ABC' || isStandard(source, headOf(base)))) return [];
  if (base.type === 'subscript') return [lowerType(source, base)];
  if (base.type === 'identifier' || base.type === 'attribute') return [b.type(pathOf(source, base) ?? UNKNOWN)];
  const value = source.value(base);
  return base.type === 'call' ? [b.type(value)] : [];
}
