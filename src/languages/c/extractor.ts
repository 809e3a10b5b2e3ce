// Declarations in C and C++. A prototype adds nothing to its definition, and makes no node.
import { FactsBuilder, FILE } from '../builder.ts';
import type { Declaration, Expr, Extraction, SymbolInfo } from '../facts.ts';
import type { Extractor } from '../language.ts';
import { describe } from '../syntax/describe.ts';
import { loadParser } from '../syntax/parser.ts';
import type { SyntaxNode } from '../syntax/tree.ts';
import { Bodies } from './bodies.ts';
import { hasKeyword, segmentsOf, unwrap } from './declarators.ts';
import { Functions } from './functions.ts';
import { withoutDecorations } from './macros.ts';
import { namespaceOf } from './names.ts';
import { OUTLINE, OUTLINE_PATH } from './outline.ts';
import { isForOtherPlatform } from './platforms.ts';
import { Types } from './types.ts';
import { Visibility } from './visibility.ts';

export async function loadC(): Promise<Extractor> {
  const parse = await loadParser('@repomix/tree-sitter-wasms/out/tree-sitter-c.wasm');
  return { extract: (path, text) => new CFile(path, false).extract(parse(withoutDecorations(text))), library: {} };
}

export async function loadCpp(): Promise<Extractor> {
  const parse = await loadParser('@repomix/tree-sitter-wasms/out/tree-sitter-cpp.wasm');
  return {
    extract: (path, text) => new CFile(path, true).extract(parse(withoutDecorations(text))),
    library: { [OUTLINE_PATH]: OUTLINE },
  };
}

class CFile {
  private readonly b: FactsBuilder;
  private readonly types: Types;
  private readonly bodies: Bodies;
  private readonly visibility: Visibility;
  private readonly functions: Functions;

  constructor(
    private readonly path: string,
    isCpp: boolean,
  ) {
    this.b = new FactsBuilder(path, isCpp ? 'c++' : 'c', { bindsInOrder: true });
    this.types = new Types(this.b, (specifier) => this.class(specifier));
    this.bodies = new Bodies(this.b, this.types, isCpp, (node) => this.item(node));
    this.visibility = new Visibility(this.b, this.types, !/\.(c|cc|cpp|cxx)$/i.test(path));
    this.functions = new Functions(this.b, this.types, this.bodies, this.visibility, isCpp);
  }

  extract(root: SyntaxNode): Extraction {
    this.b.opens.push(this.b.namespace(namespaceOf([])));
    this.items(root);
    const extraction = this.b.finish();
    if (isForOtherPlatform(this.path)) extraction.facts.isVariant = true;
    return extraction;
  }

  private items(list: SyntaxNode | undefined): void {
    const nodes =
      list?.children.filter((node) => node.fieldName === undefined || node.fieldName === 'alternative') ?? [];
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at] as SyntaxNode;
      if (node.type === 'expression_statement' && this.functions.defineTest(node, nodes[at + 1])) at++;
      else this.item(node);
    }
  }

  private item(node: SyntaxNode, template?: SyntaxNode): void {
    const { b } = this;
    switch (node.type) {
      case 'function_definition':
        if (node.child('default_method_clause') || node.child('delete_method_clause')) break;
        if (!this.functions.defineTest(node, node.field('body'))) this.functions.define(node, template);
        break;
      case 'template_declaration':
        this.item(node.children.at(-1) as SyntaxNode, node);
        break;
      case 'declaration':
      case 'field_declaration':
        this.variables(node, template);
        break;
      case 'struct_specifier':
      case 'union_specifier':
      case 'class_specifier':
      case 'enum_specifier':
        if (node.field('body')) this.class(node, template);
        break;
      case 'type_definition':
        this.typedef(node);
        break;
      case 'alias_declaration':
        this.alias(node.field('name'), template ?? node, () => this.types.type(node.field('type')), template);
        break;
      case 'namespace_definition':
        this.namespace(segmentsOf(node.field('name')), node);
        break;
      case 'using_declaration':
        this.using(node);
        break;
      case 'preproc_include':
        b.imported(b.module(node.field('path')?.text.slice(1, -1) ?? ''), node.line);
        break;
      case 'preproc_function_def':
        this.functions.defineMacro(node);
        break;
      case 'linkage_specification':
        this.item(node.field('body') as SyntaxNode);
        break;
      case 'friend_declaration':
        this.visibility.within(undefined, undefined, () => this.items(node));
        break;
      default:
        if (/^preproc_(if|el)|^ERROR$|^declaration_list$/.test(node.type)) this.items(node);
        else if (!node.type.startsWith('preproc_'))
          this.visibility.within(undefined, 'function', () => this.bodies.lower(node));
    }
  }

  private namespace(segments: readonly string[], node: SyntaxNode): void {
    const { b, types } = this;
    const [name, ...inner] = node.child('inline') ? [] : segments;
    if (name === undefined) {
      this.visibility.within(undefined, node.field('name') ? undefined : 'unnamed', () =>
        this.items(node.field('body')),
      );
      return;
    }
    types.around.push(name);
    b.inside(FILE, () => this.namespace(inner, node), { implicitReceiver: b.namespace(namespaceOf(types.around)) });
    types.around.pop();
  }

  private using(node: SyntaxNode): void {
    const { b, types } = this;
    const segments = segmentsOf(node.children.at(-1));
    if (!node.child('namespace')) {
      if (this.visibility.holder === undefined) b.bind(segments.at(-1) ?? '', types.path(segments));
      return;
    }
    const candidates = types.around.length > 0 ? [[...types.around, ...segments], segments] : [segments];
    types.opened.push(...candidates);
    b.opens.push(...candidates.map((each) => b.namespace(namespaceOf(each))));
  }

  /** `typedefName` names a struct that has no tag. */
  private class(node: SyntaxNode, template?: SyntaxNode, typedefName?: SyntaxNode): Expr {
    const { b, types, visibility } = this;
    const segments = segmentsOf(node.field('name') ?? typedefName);
    const body = node.field('body');
    const declaration: Declaration = { kind: 'class', name: segments.at(-1) ?? '' };
    const isEnum = node.type === 'enum_specifier';
    const outer = template ?? (typedefName ? node.parent : undefined) ?? node;
    const info: SymbolInfo = { kind: isEnum ? 'Type' : 'Class', ...describe(outer, body) };
    if (segments.length > 1) info.qualname = segments.join('.');
    const index = b.declare(declaration, declaration.name ? info : undefined);
    // A specialisation adds to its template's name only what the template has already.
    if (declaration.name && node.field('name')?.type !== 'template_type') visibility.add(segments, b.ref(index), false);
    if (isEnum) return b.ref(index);
    b.inside(index, () => {
      if (template) declaration.typeParameters = types.typeParameters(template.field('parameters'));
      declaration.bases = node
        .child('base_class_clause')
        ?.children.filter(({ type }) => type !== 'access_specifier')
        .map((base) => types.type(base));
      const lowerMembers = (): void => {
        b.bind('this', b.self(index));
        if (segments.length > 1) b.bind(declaration.name, b.ref(index));
        visibility.within(index, undefined, () => this.items(body));
      };
      b.inside(index, lowerMembers, { implicitReceiver: b.self(index) });
    });
    return b.ref(index);
  }

  private typedef(node: SyntaxNode): void {
    const { b, types } = this;
    const typeNode = node.field('type');
    const declarators = node.fields('declarator').map(unwrap);
    const ownName = typeNode?.field('body') && !typeNode.field('name') ? declarators.shift()?.name : undefined;
    const base = ownName && typeNode ? b.type(this.class(typeNode, undefined, ownName)) : types.type(typeNode);
    for (const declarator of declarators)
      if (declarator.name?.text !== typeNode?.field('name')?.text)
        this.alias(declarator.name, node, () => types.declared(base, declarator));
  }

  private alias(name: SyntaxNode | undefined, node: SyntaxNode, type: () => Expr, template?: SyntaxNode): void {
    const { b } = this;
    if (!name) return;
    const declaration: Declaration = { kind: 'alias', name: name.text };
    const index = b.declare(declaration, { kind: 'Type', ...describe(node, node.field('type')?.field('body')) });
    this.visibility.add([name.text], b.ref(index), false);
    b.inside(index, () => {
      if (template) declaration.typeParameters = this.types.typeParameters(template.field('parameters'));
      declaration.type = type();
    });
  }

  private variables(node: SyntaxNode, template?: SyntaxNode): void {
    const { b, types, visibility } = this;
    const declarators = node.fields('declarator').map(unwrap);
    const isPrototype = declarators[0]?.signature !== undefined && !declarators[0].isFunctionPointer;
    if (isPrototype && node.field('default_value')) this.functions.define(node, template);
    if (isPrototype || hasKeyword(node, 'extern')) return;
    const typeNode = node.field('type');
    if (declarators.length === 0 && !typeNode?.field('name')) this.items(typeNode?.field('body'));
    else if (declarators.length === 0) this.item(typeNode as SyntaxNode, template);
    const base = declarators.length > 0 ? types.type(typeNode) : undefined;
    for (const declarator of declarators) {
      const segments = segmentsOf(declarator.name);
      const value = declarator.value ?? node.field('default_value');
      const declaration: Declaration = {
        kind: 'variable',
        name: segments.at(-1) ?? '_',
        type: types.declared(base as Expr, declarator),
      };
      const isNode = visibility.holder === undefined && segments.length === 1;
      const index = b.declare(declaration, isNode ? { kind: 'Variable', ...describe(node, value) } : undefined);
      visibility.add(segments, b.ref(index), !hasKeyword(node, 'static'));
      b.onBehalfOf(index, () => visibility.within(undefined, 'function', () => this.bodies.lower(value)));
    }
  }
}
