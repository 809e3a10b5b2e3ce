import { methodOf } from '../../routes.ts';
import type { Framework } from '../../routing/file.ts';
import { Follower, type RouterRules } from '../../routing/routers.ts';
import { C_LIKE, prefixOf, textOf, textsOf } from '../../routing/tokens.ts';
import { addVerbRoutes, looksLikeRouter } from './verbs.ts';

const rules: RouterRules = {
  creates: ({ names, calls }) => (names.at(-1)?.endsWith('Hono') || calls[0]?.name === 'createApp' ? '' : undefined),
  isRouter: (receiver, call, chain) => looksLikeRouter(receiver, call, chain, ['route', 'basePath']),
  step(call, router, follower, { calls }) {
    const { file } = follower;
    const [first, second] = call.args;
    const method = methodOf(call.name);
    if (call.name === 'basePath') return file.below(router, prefixOf(first), call.line);
    if (call.name === 'route') file.mount(router, prefixOf(first), follower.child(second));
    else if (call.name === 'on') {
      for (const each of textsOf(first))
        for (const path of textsOf(second)) file.routeCall(router, each.toUpperCase(), path, call);
    } else if (!addVerbRoutes(file, router, call) && method) {
      // Without a path, it repeats the one before it in the chain.
      const path = calls
        .slice(0, calls.indexOf(call))
        .map(({ args }) => textOf(args[0]))
        .findLast(Boolean);
      if (path) file.routeCall(router, method, path, call);
    }
    return undefined;
  },
};

export const hono: Framework = {
  dialect: C_LIKE,
  appliesTo: (text) =>
    text.includes('Hono') && /\.(get|post|put|patch|delete|all|on|route|basePath)\(\s*['"`[]|new \w*Hono/.test(text),
  read: (file) => new Follower(file, rules).follow(),
};
