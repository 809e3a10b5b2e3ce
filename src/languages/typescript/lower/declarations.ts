import type {
  Class,
  Function as FunctionNode,
  Span,
  Statement,
  TSEnumDeclaration,
  TSInterfaceDeclaration,
  TSTypeAliasDeclaration,
} from 'oxc-parser';
import { OUTSIDE } from '../../expressions.ts';
import type { Declaration, DeclarationIndex } from '../../facts.ts';
import { lowerClass, lowerConstructorFunction } from './classes.ts';
import { lowerOverloadable } from './functions.ts';
import { lowerSignatures } from './interfaces.ts';
import type { Lowering, Naming } from './lowering.ts';
import { bindTypeParameters } from './signatures.ts';
import { lowerReference } from './types.ts';
import { type Announce, lowerVariables } from './variables.ts';

type Named = FunctionNode | Class | TSInterfaceDeclaration | TSTypeAliasDeclaration | TSEnumDeclaration;

/** Lowers a statement if it declares something, and says whether it did. `span` includes any `export`. */
export function lowerDeclaration(cx: Lowering, node: Statement, span: Span, announce?: Announce): boolean {
  switch (node.type) {
    case 'VariableDeclaration':
      lowerVariables(cx, node, span, announce);
      return true;
    case 'FunctionDeclaration':
    case 'TSDeclareFunction':
    case 'ClassDeclaration':
    case 'TSInterfaceDeclaration':
    case 'TSTypeAliasDeclaration':
    case 'TSEnumDeclaration': {
      const name = node.id?.name ?? 'default';
      const index = declare(cx, node, { name, span });
      if (index === undefined) return true;
      const value = cx.b.ref(index);
      // A type and a value may share a name, and so may overloads.
      cx.b.bind(name, value, { adds: true });
      announce?.(name, value);
      return true;
    }
    default:
      return false;
  }
}

function declare(cx: Lowering, node: Named, naming: Naming): DeclarationIndex | undefined {
  if (node.type === 'TSInterfaceDeclaration') return lowerInterface(cx, node, naming);
  if (node.type === 'TSTypeAliasDeclaration') return lowerAlias(cx, node, naming);
  if (node.type === 'TSEnumDeclaration') return lowerEnum(cx, node, naming);
  if (!('params' in node)) return lowerClass(cx, node, naming);
  return cx.constructors.has(naming.name)
    ? lowerConstructorFunction(cx, node, naming)
    : lowerOverloadable(cx, node, { naming });
}

/** A type inside a function is a detail of that function, and no node. */
function declareType(cx: Lowering, declaration: Declaration, naming: Naming, end: number): DeclarationIndex {
  if (cx.frame) return cx.b.declare(declaration);
  return cx.declareSymbol(declaration, 'Type', { ...naming, suffix: 'type' }, { start: naming.span.start, end });
}

function lowerInterface(cx: Lowering, node: TSInterfaceDeclaration, naming: Naming): DeclarationIndex {
  const { b } = cx;
  const declaration: Declaration = { kind: 'class', name: naming.name, typeOnly: true };
  const qualname = cx.qualnameOf(naming);
  const index = declareType(cx, declaration, { ...naming, merge: cx.interfaces.has(qualname) }, node.body.start);
  cx.interfaces.add(qualname);
  cx.under(naming, () =>
    b.inside(index, () => {
      b.bind('this', b.self(index));
      bindTypeParameters(cx, declaration, node.typeParameters);
      if (node.extends.length > 0)
        declaration.bases = node.extends.map(({ expression, typeArguments }) =>
          lowerReference(cx, expression, typeArguments, false),
        );
      lowerSignatures(cx, index, node.body.body);
    }),
  );
  return index;
}

function lowerAlias(cx: Lowering, node: TSTypeAliasDeclaration, naming: Naming): DeclarationIndex {
  const declaration: Declaration = { kind: 'alias', name: naming.name };
  const { typeAnnotation } = node;
  const index = declareType(
    cx,
    declaration,
    naming,
    typeAnnotation.type === 'TSTypeLiteral' ? typeAnnotation.start : node.end,
  );
  cx.under(naming, () =>
    cx.b.inside(index, () => {
      bindTypeParameters(cx, declaration, node.typeParameters);
      declaration.type = cx.type(typeAnnotation);
    }),
  );
  return index;
}

function lowerEnum(cx: Lowering, { body }: TSEnumDeclaration, naming: Naming): DeclarationIndex {
  const index = declareType(cx, { kind: 'class', name: naming.name, bases: [OUTSIDE] }, naming, body.start);
  cx.b.inside(index, () => {
    for (const { id, initializer } of body.members) {
      if (initializer) cx.expression(initializer);
      cx.b.addMember(index, cx.keyOf(id, false) ?? '', OUTSIDE);
    }
  });
  return index;
}
