// `config/routes.rb`, read a statement at a time.

import { ANY, methodOf } from '../../routes.ts';
import type { Framework, RouteFile } from '../../routing/file.ts';
import { plural, singular } from '../../routing/inflections.ts';
import {
  type Argument,
  isSign,
  option,
  SCRIPT,
  splitAtCommas,
  type Token,
  textOf,
  textsOf,
} from '../../routing/tokens.ts';
import { constantsOf } from '../semantics.ts';

const ACTIONS = [
  ['GET', 'collection', '', 'index'],
  ['POST', 'collection', '', 'create'],
  ['GET', 'collection', '/new', 'new'],
  ['GET', 'member', '/edit', 'edit'],
  ['GET', 'member', '', 'show'],
  ['PATCH', 'member', '', 'update'],
  ['PUT', 'member', '', 'update'],
  ['DELETE', 'member', '', 'destroy'],
] as const;

/** What a block gives the statements in it. */
interface Scope {
  path: string;
  module: string;
  controller?: string;
  /** Within `resources`, the paths of all of them and of one. */
  collection?: string;
  member?: string;
}

interface Statement {
  word: string;
  args: Argument[];
  line: number;
  endLine: number;
}

function statementsIn(tokens: readonly Token[]): Token[][] {
  const statements: Token[][] = [];
  for (const [at, token] of tokens.entries()) {
    const before = tokens[at - 1];
    if (!before || (token.line > before.endLine && !isSign(before, ',', '=>'))) statements.push([]);
    statements.at(-1)?.push(token);
  }
  return statements;
}

/** Also reads `%i[index show]`. */
function wordsOf(argument: Argument | undefined): string[] {
  return isSign(argument?.[0], '%') ? (argument?.at(-1)?.inner.map(({ text }) => text) ?? []) : textsOf(argument);
}

const camel = (name: string): string => name.replace(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase());

function addRoute(file: RouteFile, at: Statement, method: string, path: string, module: string, target: string): void {
  const [controller = '', action = ''] = target.split('#');
  const names = `${controller.startsWith('/') ? '' : module}/${controller}_controller`
    .split('/')
    .filter(Boolean)
    .map(camel);
  file.route(file.router(0), method, path, at, {
    published: [constantsOf(names.slice(0, -1).join('::')), names.at(-1) ?? ''],
    keys: [action],
  });
}

function resource(file: RouteFile, at: Statement, name: string, scope: Scope): Scope {
  const text = (key: string): string | undefined => textOf(option(at.args, key));
  const isSingle = at.word === 'resource';
  const controller = text('controller') ?? (isSingle ? plural(name) : name);
  const module = `${scope.module}/${text('module') ?? ''}`;
  const collection = `${scope.path}/${text('path') ?? name}`;
  const paths = { collection, member: isSingle ? collection : `${collection}/:${text('param') ?? 'id'}` };
  const only = option(at.args, 'only');
  const except = [...wordsOf(option(at.args, 'except')), ...(isSingle ? ['index'] : [])];
  for (const [method, on, suffix, action] of ACTIONS)
    if (!except.includes(action) && (!only || wordsOf(only).includes(action)))
      addRoute(file, at, method, paths[on] + suffix, module, `${controller}#${action}`);
  return {
    path: isSingle ? collection : `${collection}/:${singular(name)}_${text('param') ?? 'id'}`,
    module,
    controller,
    ...paths,
  };
}

function verb(file: RouteFile, at: Statement, scope: Scope): void {
  const text = (key: string): string | undefined => textOf(option(at.args, key));
  const [first = []] = at.args;
  const arrow = first.findIndex((token) => isSign(token, '=>'));
  const isRoot = at.word === 'root';
  const path = isRoot ? '' : textOf(arrow > 0 ? first.slice(0, arrow) : first);
  if (path === undefined) return;
  const given = text('to') ?? textOf(isRoot ? first : first.slice(arrow < 0 ? first.length : arrow + 1));
  const parts = path.split('/').filter((part) => /^[\w-]+$/.test(part));
  const controller = text('controller') ?? scope.controller ?? parts.slice(0, -1).join('/');
  const target = given?.includes('#')
    ? given
    : `${controller}#${given ?? text('action') ?? parts.at(-1)?.replaceAll('-', '_')}`;
  const base = { member: scope.member, collection: scope.collection }[text('on') ?? ''] ?? scope.path;
  const methods = at.word === 'match' ? wordsOf(option(at.args, 'via')) : [isRoot ? 'get' : at.word];
  for (const method of methods)
    addRoute(file, at, methodOf(method) ?? ANY, `${base}/${path}`.replace(/\/+$/, ''), scope.module, target);
}

/** Notes a statement's routes, and returns the scope of its block. */
function run(file: RouteFile, at: Statement, scope: Scope): Scope {
  const text = (key: string): string | undefined => textOf(option(at.args, key));
  const names = at.args.flatMap((argument) => textOf(argument) ?? []);
  const { word } = at;
  if (word === 'resources' || word === 'resource')
    return names.map((name) => resource(file, at, name, scope))[0] ?? scope;
  if (word === 'member' || word === 'collection') return { ...scope, path: scope[word] ?? scope.path };
  if (word === 'controller') return { ...scope, controller: names[0] };
  if (word === 'root' || word === 'match' || methodOf(word)) verb(file, at, scope);
  if (word !== 'namespace' && word !== 'scope') return scope;
  const module = `${scope.module}/${text('module') ?? (word === 'namespace' ? names[0] : '')}`;
  return {
    ...scope,
    path: `${scope.path}/${text('path') ?? names[0] ?? ''}`,
    module,
    controller: text('controller') ?? scope.controller,
  };
}

export const rails: Framework = {
  dialect: SCRIPT,
  appliesTo: (_, path) => /(^|\/)config\/routes(\/.*)?\.rb$/.test(path),
  read(file) {
    const scopes: Scope[] = [{ path: '', module: '' }];
    for (const [first, ...rest] of statementsIn(file.tokens) as [Token, ...Token[]][]) {
      const end = rest.findIndex(({ kind, text }) => kind === 'word' && ['do', 'if', 'unless'].includes(text));
      const written = end < 0 ? rest : rest.slice(0, end);
      const args = splitAtCommas(written.length === 1 && written[0]?.text === '(' ? written[0].inner : written);
      const statement = { word: first.text, args, line: first.line, endLine: rest.at(-1)?.endLine ?? first.line };
      const inner = run(file, statement, scopes.at(-1) as Scope);
      if (rest[end]?.text === 'do' || /^(if|unless|case|begin|def)$/.test(first.text)) scopes.push(inner);
      else if (first.text === 'end' && scopes.length > 1) scopes.pop();
    }
  },
};
