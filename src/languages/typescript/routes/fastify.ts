import { methodOf } from '../../routes.ts';
import { type Framework, isInlineFunction } from '../../routing/file.ts';
import { Follower, type RouterRules } from '../../routing/routers.ts';
import { C_LIKE, option, prefixOf, textOf, textsOf } from '../../routing/tokens.ts';
import { addVerbRoutes, looksLikeRouter } from './verbs.ts';

const rules: RouterRules = {
  creates: ({ names }) => (/^fastify$/i.test(names.join('.')) ? '' : undefined),
  isRouter: (receiver, call, chain) =>
    (receiver === 'fastify' && call !== undefined) || looksLikeRouter(receiver, call, chain, ['register', 'route']),
  step(call, router, follower) {
    const { file } = follower;
    const [first] = call.args;
    const handler = option(call.args, 'handler');
    const [method, path] = [methodOf(call.name), textOf(first)];
    if (call.name === 'register') {
      const prefix = prefixOf(option(call.args.slice(1), 'prefix'));
      if (isInlineFunction(first)) follower.enclose(first, file.below(router, prefix, call.line));
      else file.mount(router, prefix, follower.child(first));
    } else if (call.name === 'route') {
      for (const each of textsOf(option(call.args, 'method')))
        file.routeCall(router, each.toUpperCase(), textOf(option(call.args, 'url', 'path')) ?? '', call, handler ?? []);
    } else if (handler && method && path) file.routeCall(router, method, path, call, handler);
    else addVerbRoutes(file, router, call);
    return undefined;
  },
};

export const fastify: Framework = {
  dialect: C_LIKE,
  appliesTo: (text) => (text.includes('fastify') || text.includes('Fastify')) && !text.includes('@nestjs/'),
  read: (file) => new Follower(file, rules).follow(),
};
