// Classes, interfaces, traits and enums.
import { methodKey, UNKNOWN } from '../expressions.ts';
import type { Declaration, Expr } from '../facts.ts';
import { describe } from '../syntax/describe.ts';
import { readDocType } from '../syntax/doc-types.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { declareProperty, lowerMethod } from './functions.ts';
import type { Source } from './source.ts';
import { type DocTag, declaredType, declareTemplates, docTagsOf, docType } from './types.ts';

const isName = (node: SyntaxNode): boolean => node.type.endsWith('name');

export function lowerClass(source: Source, node: SyntaxNode): Expr {
  const { b, owner: outer, templates } = source;
  const name = node.field('name')?.text ?? '';
  const body = node.field('body');
  const kind = node.type === 'interface_declaration' ? 'Type' : 'Class';
  const declaration: Declaration = { kind: 'class', name };
  const index = b.declare(declaration, name ? { kind, ...describe(node, body) } : undefined);
  if (name) source.publish('class', name, b.ref(index));

  const tags = docTagsOf(node);
  const members = body?.children ?? [];
  const parents = node.child('base_clause')?.children ?? [];
  const traits = members.flatMap((member) => (member.type === 'use_declaration' ? member.children.filter(isName) : []));
  const bases = [...traits, ...parents, ...(node.child('class_interface_clause')?.children ?? [])];
  const parent = parents[0] ? source.named('class', parents[0].text) : UNKNOWN;
  const holdsTests = /Tests?(Case|Trait)?$/.test(name) || /Test(Case)?$/.test(parents[0]?.text ?? '');
  source.owner = { index, parent, properties: new Map(), holdsTests };
  b.inside(index, () => {
    declaration.typeParameters = declareTemplates(source, tags);
    declaration.bases = bases.map((base) => lowerBase(source, base, tags));
    source.lower(node.field('attributes'));
    for (const tag of tags) declareMagicMember(source, tag);
    // Methods assign to properties that may be declared below them.
    for (const member of members) if (member.type === 'property_declaration') lowerProperties(source, member);
    for (const member of members) {
      if (member.type === 'method_declaration') lowerMethod(source, member);
      else if (member.type !== 'property_declaration' && member.type !== 'use_declaration') source.lower(member);
    }
  });
  source.owner = outer;
  source.templates = templates;
  return b.ref(index);
}

/** `@extends Base<Item>` gives a base its type arguments. */
function lowerBase(source: Source, base: SyntaxNode, tags: readonly DocTag[]): Expr {
  const tag = tags.find(({ tag, type }) => /(extends|implements)$/.test(tag) && type[0]?.name === base.text);
  return tag ? docType(source, tag.type) : source.b.type(source.named('class', base.text));
}

/** `@property` and `@method` are no nodes, but they carry types. */
function declareMagicMember(source: Source, { tag, type, variable, text }: DocTag): void {
  const { b, owner } = source;
  if (tag.startsWith('property') && variable) declareProperty(source, variable, docType(source, type));
  if (tag !== 'method' || !owner) return;
  const { options, rest } = readDocType(text.replace(/^static\s+(?=\S+\s+\w+\()/, ''));
  const name = /^(\w+)\(/.exec(rest)?.[1];
  if (!name) return;
  const method = b.declare({ kind: 'function', name, type: docType(source, options) });
  b.addMember(owner.index, methodKey(name), b.ref(method));
}

function lowerProperties(source: Source, node: SyntaxNode): void {
  const type = declaredType(
    source,
    node.field('type'),
    docTagsOf(node).findLast(({ tag }) => tag === 'var'),
  );
  for (const element of node.children) {
    if (element.type === 'property_element') {
      declareProperty(source, element.field('name')?.text ?? '', type);
      source.lower(element.field('default_value'));
    } else if (element.type === 'property_hook_list' || element.type === 'attribute_list') {
      source.b.branch(() => source.lower(element));
    }
  }
}

/** Constants of a class or a namespace, and the cases of an enum. */
export function lowerConstants(source: Source, node: SyntaxNode): void {
  const { b, owner } = source;
  const isCase = node.type === 'enum_case';
  for (const element of isCase ? [node] : node.children.filter((child) => child.type === 'const_element')) {
    const name = element.child('name')?.text ?? '';
    const declaration: Declaration = { kind: 'variable', name };
    const index = b.declare(declaration, { kind: 'Variable', ...describe(node) });
    const value = b.onBehalfOf(index, () => source.lower(isCase ? node.field('value') : element.children[1]));
    declaration.inferred = isCase && owner ? b.type(b.ref(owner.index)) : value;
    if (owner) b.addMember(owner.index, name, b.ref(index));
    else source.publish('const', name, b.ref(index));
  }
}
