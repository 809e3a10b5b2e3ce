// Calls without a receiver that define or load something: those of Ruby itself, and the common ones of Rails.

import { staticKey, UNKNOWN } from '../expressions.ts';
import type { SyntaxNode } from '../syntax/parser.ts';
import { tableOf } from '../syntax/tables.ts';
import { declareMethod, defineAccessor } from './definitions.ts';
import { literalName, type Source } from './source.ts';

type Macro = (source: Source, args: readonly SyntaxNode[], call: SyntaxNode) => void;

const CALLBACK = /^((skip_|prepend_)?(before|after|around)_\w+|validate|helper_method|rescue_from)$/;

const MACROS: [names: string, macro: Macro][] = [
  ['require', (source, [path], call) => load(source, literalName(path), call)],
  ['autoload', (source, [, path], call) => load(source, literalName(path), call)],
  ['require_relative', (source, [path], call) => load(source, literalName(path)?.replace(/^/, './'), call)],
  ['include prepend extend', mixIn],
  [
    'attr_reader attr_accessor',
    (source, args, call) => accessors(source, args, call.text.startsWith('attr_a') ? ['', '='] : ['']),
  ],
  ['attr_writer', (source, args) => accessors(source, args, ['='])],
  ['alias_method', (source, [name, original]) => addAlias(source, literalName(name), literalName(original))],
  ['delegate', (source, args) => delegate(source, args, literalName(option(args, 'to')))],
  ['def_delegators', (source, [target, ...names]) => delegate(source, names, literalName(target))],
  ['belongs_to has_one has_many has_and_belongs_to_many', associate],
  ['scope', scope],
];

const MACRO_BY_NAME = tableOf(MACROS);

/** The call itself and its arguments are lowered as any other's. */
export function expandMacro(source: Source, name: string, call: SyntaxNode): void {
  const macro = MACRO_BY_NAME.get(name) ?? (CALLBACK.test(name) ? callbacks : undefined);
  if (!source.place.method || name.startsWith('require'))
    macro?.(source, call.field('arguments')?.children ?? [], call);
}

export function addAlias(source: Source, name: string | undefined, original: string | undefined): void {
  const { owner, definesStatic } = source.place;
  if (!owner || !name || !original) return;
  const method = source.b.declaration(owner.body).members?.[definesStatic ? staticKey(original) : original];
  source.addMethod(name, method ?? source.b.member(source.b.self(owner.body), original), definesStatic);
}

function option(args: readonly SyntaxNode[], key: string): SyntaxNode | undefined {
  return args.find((arg) => arg.type === 'pair' && arg.firstChild?.text.replace(/^:/, '') === key)?.field('value');
}

function load({ b }: Source, path: string | undefined, call: SyntaxNode): void {
  if (path) b.imported(b.module(path), call.line);
}

/** A class finds a key among its instances' too, so `extend` needs no way of its own. */
function mixIn(source: Source, args: readonly SyntaxNode[]): void {
  const { b, place } = source;
  const modules = args.filter(({ type }) => type === 'constant' || type === 'scope_resolution');
  // A look-up among the ancestors would depend on its own result.
  const bases = modules.map((module) => b.type(source.constant(module.text, false)));
  if (place.owner) b.declaration(place.owner.body).bases?.unshift(...bases);
  else for (const module of modules) source.includeEverywhere(module.text);
}

function accessors(source: Source, args: readonly SyntaxNode[], signs: readonly ('' | '=')[]): void {
  for (const arg of args) for (const sign of signs) defineAccessor(source, arg, sign);
}

function delegate(source: Source, names: readonly SyntaxNode[], target: string | undefined): void {
  const { b, place } = source;
  if (!place.owner || !target) return;
  const held = source.at({ isStatic: place.definesStatic }, () => b.member(source.self, target));
  for (const node of names) {
    const name = literalName(node);
    if (!name) continue;
    const call = b.call(b.member(target.startsWith('@') ? held : b.call(held), name));
    b.onBehalfOf(declareMethod(source, node, name, call), () => b.called(call, node.line));
  }
}

function associate(source: Source, args: readonly SyntaxNode[], call: SyntaxNode): void {
  const name = literalName(args[0]);
  if (!name) return;
  const isMany = /^\w+_many/.test(call.text);
  const singular = isMany ? name.replace(/ies$/, 'y').replace(/(ss|x|ch|sh)es$|s$/, '$1') : name;
  const written =
    literalName(option(args, 'class_name')) ?? singular.replace(/(?:^|_)(\w)/g, (_, letter) => letter.toUpperCase());
  const model = source.b.type(source.b.usedAsType(source.autoloaded(written, call.line), call.line));
  declareMethod(source, call, name, isMany ? source.container('Array', model) : model);
}

function scope(source: Source, [first]: readonly SyntaxNode[], call: SyntaxNode): void {
  const name = literalName(first);
  if (name && source.place.owner) source.at({ definesStatic: true }, () => declareMethod(source, call, name, UNKNOWN));
}

/** `before_action :find_user, if: :signed_in?` names methods. */
function callbacks(source: Source, args: readonly SyntaxNode[]): void {
  const { b, place } = source;
  for (const node of [...args, ...['if', 'unless', 'with'].map((key) => option(args, key))]) {
    const name = node?.type === 'simple_symbol' ? literalName(node) : undefined;
    if (node && name && place.owner) b.used(b.member(b.self(place.owner.body), name), node.line);
  }
}
