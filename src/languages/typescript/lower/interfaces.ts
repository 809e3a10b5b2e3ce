import type { TSIndexSignature, TSSignature } from 'oxc-parser';
import { UNKNOWN } from '../../expressions.ts';
import type { DeclarationIndex, Expr } from '../../facts.ts';
import { ANY_NAME, CALL, INDEXED } from '../keys.ts';
import type { Lowering } from './lowering.ts';
import { lowerSignature } from './signatures.ts';

export function lowerTypeLiteral(cx: Lowering, members: readonly TSSignature[]): Expr {
  const literal = cx.b.declare({ kind: 'class', name: '', typeOnly: true });
  lowerSignatures(cx, literal, members);
  return cx.b.type(cx.b.ref(literal));
}

/** The body of an interface or a type literal. Methods are nodes, since calls lead to them; properties are not. */
export function lowerSignatures(cx: Lowering, owner: DeclarationIndex, members: readonly TSSignature[]): void {
  const { b } = cx;
  const firstOfKey = new Map<string, DeclarationIndex>();
  const addFunction = (key: string, index: DeclarationIndex): void => {
    const first = firstOfKey.get(key);
    if (first === undefined) firstOfKey.set(key, index);
    else b.declaration(first).overload = b.declaration(index).overload = true;
    b.addMember(owner, key, b.ref(index));
  };

  for (const member of members) {
    if (member.type === 'TSIndexSignature') lowerIndexSignature(cx, owner, member);
    else if (member.type === 'TSPropertySignature') {
      const type = cx.annotation(member.typeAnnotation) ?? UNKNOWN;
      b.addMember(owner, cx.keyOf(member.key, member.computed) ?? INDEXED, type);
    } else if (member.type === 'TSMethodSignature') {
      const name = cx.keyOf(member.key, member.computed) ?? INDEXED;
      const index = lowerSignature(cx, member, {
        name,
        span: member,
        merge: firstOfKey.has(name),
        props: { member: true },
      });
      if (member.kind === 'get') b.declaration(index).getter = true;
      if (member.kind !== 'set') addFunction(name, index);
    } else addFunction(CALL, lowerSignature(cx, member));
  }
}

export function lowerIndexSignature(cx: Lowering, owner: DeclarationIndex, node: TSIndexSignature): void {
  const type = cx.type(node.typeAnnotation.typeAnnotation);
  cx.b.addMember(owner, INDEXED, type);
  if (node.parameters[0]?.typeAnnotation.typeAnnotation.type !== 'TSNumberKeyword')
    cx.b.addMember(owner, ANY_NAME, type);
}
