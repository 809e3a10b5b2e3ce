import type { Framework } from '../../routing/file.ts';
import { Follower, type RouterRules } from '../../routing/routers.ts';
import { option, prefixOf, SCRIPT } from '../../routing/tokens.ts';
import { addCalledRoutes, addDecoratedRoutes, isRouteDecorator } from './decorated.ts';

const rules: RouterRules = {
  creates: ({ calls: [call] }) =>
    /^(Flask|Blueprint)$/.test(call?.name ?? '') ? (prefixOf(option(call?.args ?? [], 'url_prefix')) ?? '') : undefined,
  isRouter: (_, call, chain) =>
    isRouteDecorator(call, chain) || /^(register_blueprint|add_url_rule)$/.test(call?.name ?? ''),
  step(call, router, follower, chain) {
    const prefix = prefixOf(option(call.args, 'url_prefix'));
    if (call.name === 'register_blueprint')
      follower.file.mount(router, prefix, follower.child(call.args[0]), prefix !== undefined);
    else if (call.name === 'add_url_rule' && (call.args.length > 2 || option(call.args, 'view_func')))
      addCalledRoutes(follower.file, router, call);
    else if (isRouteDecorator(call, chain)) addDecoratedRoutes(follower.file, router, call);
    return undefined;
  },
};

export const flask: Framework = {
  dialect: SCRIPT,
  keepsSlash: true,
  appliesTo: (text) =>
    /(Blueprint|Flask|_blueprint|add_url_rule)\(|@\w+\.(route|get|post|put|patch|delete)\(/.test(text) &&
    !/fastapi/i.test(text),
  read: (file) => new Follower(file, rules).follow(),
};
