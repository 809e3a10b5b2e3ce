import { methodOf } from '../../routes.ts';
import { chainsIn } from '../../routing/chains.ts';
import type { Framework } from '../../routing/file.ts';
import { Follower, type RouterRules } from '../../routing/routers.ts';
import { type Argument, C_LIKE, isGroup, option, prefixesOf, type Token, textOf } from '../../routing/tokens.ts';
import { COMMONJS_EXPORT } from '../keys.ts';
import { addVerbRoutes, looksLikeRouter, mentions } from './verbs.ts';

function requiredModule(argument: Argument): string | undefined {
  const call = chainsIn(argument)[0]?.calls[0];
  return call?.name === 'require' ? textOf(call.args[0]) : undefined;
}

function addMounts(follower: Follower, router: string, args: readonly Argument[]): void {
  const prefixes = args.length > 1 ? prefixesOf(args[0]) : [];
  for (const argument of args.slice(Number(prefixes.length > 0))) {
    const module = requiredModule(argument);
    const child = module
      ? { named: { module, keys: [COMMONJS_EXPORT], otherwise: { module } } }
      : follower.child(argument);
    for (const prefix of prefixes.length > 0 ? prefixes : ['']) follower.file.mount(router, prefix, child);
  }
}

/** For `use(row.path, row.router)` in a loop, the values of each object in the file that has those keys. */
function tableRows(tokens: readonly Token[], args: readonly Argument[]): Argument[][] | undefined {
  const isColumn = (argument: Argument): boolean => argument.length === 3 && argument[0]?.text === args[0]?.[0]?.text;
  if (args.length !== 2 || !args.every(isColumn)) return undefined;
  return tokens.flatMap((token) => {
    const row = isGroup(token, '{') ? args.flatMap((column) => [option([[token]], column[2]?.text ?? '') ?? []]) : [];
    return row.length > 0 && row.every((value) => value.length > 0) ? [row] : (tableRows(token.inner, args) ?? []);
  });
}

const rules: RouterRules = {
  creates: ({ names }) => (['express', 'Router'].includes(names.at(-1) ?? '') ? '' : undefined),
  isRouter: (receiver, call, chain) => looksLikeRouter(receiver, call, chain, ['use', 'route']),
  step(call, router, follower, { calls }) {
    const { file } = follower;
    const [first] = call.args;
    if (call.name === 'route') return file.below(router, textOf(first), call.line);
    const method = methodOf(call.name);
    if (method && calls.some(({ name }) => name === 'route')) file.routeCall(router, method, '', call);
    else addVerbRoutes(file, router, call);
    if (call.name === 'use')
      for (const args of tableRows(file.tokens, call.args) ?? [call.args]) addMounts(follower, router, args);
    return undefined;
  },
};

/** A file that is only handed the app need not import the library. */
const DECLARES_ROUTE = /\b(app|router)\.(get|post|put|patch|delete|use|route)\(\s*['"`]\//;

export const express: Framework = {
  dialect: C_LIKE,
  appliesTo: (text) => mentions(text, 'express') || (DECLARES_ROUTE.test(text) && !/\bHono\b|fastify/i.test(text)),
  read: (file) => new Follower(file, rules).follow(),
};
