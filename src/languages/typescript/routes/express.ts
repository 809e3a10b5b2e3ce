import { methodOf } from '../../routes.ts';
import { chainsIn } from '../../routing/chains.ts';
import type { Framework } from '../../routing/file.ts';
import { Follower, type RouterRules } from '../../routing/routers.ts';
import { type Argument, C_LIKE, textOf, textsOf } from '../../routing/tokens.ts';
import { addVerbRoutes, looksLikeRouter, mentions } from './verbs.ts';

function requiredModule(argument: Argument): string | undefined {
  const call = chainsIn(argument)[0]?.calls[0];
  return call?.name === 'require' ? textOf(call.args[0]) : undefined;
}

const rules: RouterRules = {
  creates: ({ names }) => (['express', 'Router'].includes(names.at(-1) ?? '') ? '' : undefined),
  isRouter: (receiver, call, chain) => looksLikeRouter(receiver, call, chain, ['use', 'route']),
  step(call, router, follower, { calls }) {
    const { file } = follower;
    const [first, ...others] = call.args;
    if (call.name === 'route') return file.below(router, textOf(first), call.line);
    const method = methodOf(call.name);
    if (method && calls.some(({ name }) => name === 'route')) file.routeCall(router, method, '', call);
    else addVerbRoutes(file, router, call);
    const prefixes = textsOf(first);
    for (const argument of call.name !== 'use' ? [] : prefixes.length > 0 ? others : call.args) {
      const module = requiredModule(argument);
      const child = module ? { named: { module } } : follower.child(argument);
      for (const prefix of prefixes.length > 0 ? prefixes : ['']) file.mount(router, prefix, child);
    }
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
