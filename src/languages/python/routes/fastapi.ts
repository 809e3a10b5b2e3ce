import type { Framework } from '../../routing/file.ts';
import { Follower, type RouterRules } from '../../routing/routers.ts';
import { option, prefixOf, SCRIPT } from '../../routing/tokens.ts';
import { addCalledRoutes, addDecoratedRoutes, isRouteDecorator } from './decorated.ts';

const rules: RouterRules = {
  creates: ({ calls: [call] }) =>
    /^(FastAPI|APIRouter)$/.test(call?.name ?? '') ? (prefixOf(option(call?.args ?? [], 'prefix')) ?? '') : undefined,
  isRouter: (_, call, chain) =>
    isRouteDecorator(call, chain) || /^(include_router|add_api_route)$/.test(call?.name ?? ''),
  step(call, router, follower, chain) {
    const { file } = follower;
    const [first, second] = call.args;
    if (call.name === 'include_router')
      file.mount(router, prefixOf(option(call.args, 'prefix')), follower.child(first));
    else if (call.name === 'mount') file.mount(router, prefixOf(first), follower.child(second));
    else if (call.name === 'add_api_route') addCalledRoutes(file, router, call);
    else if (isRouteDecorator(call, chain)) addDecoratedRoutes(file, router, call);
    return undefined;
  },
};

export const fastapi: Framework = {
  dialect: SCRIPT,
  keepsSlash: true,
  appliesTo: (text) => text.includes('fastapi') || text.includes('FastAPI'),
  read: (file) => new Follower(file, rules).follow(),
};
