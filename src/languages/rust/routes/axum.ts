import { methodOf } from '../../routes.ts';
import { chainsIn } from '../../routing/chains.ts';
import type { Framework } from '../../routing/file.ts';
import { Follower, type RouterRules } from '../../routing/routers.ts';
import { prefixOf, RUST, textOf } from '../../routing/tokens.ts';

const rules: RouterRules = {
  creates: ({ names }) => (/Router\.new$/.test(names.join('.')) ? '' : undefined),
  isRouter: (_, call) => ['route', 'nest'].includes(call?.name ?? '') && textOf(call?.args[0]) !== undefined,
  step({ name, args: [first, second] }, router, follower) {
    const { file } = follower;
    const path = textOf(first);
    if (name === 'nest') file.mount(router, prefixOf(first), follower.child(second));
    if (name === 'merge') file.mount(router, '', follower.child(first));
    if (name !== 'route' || path === undefined) return undefined;
    for (const call of chainsIn(second ?? [])[0]?.calls ?? []) {
      const method = methodOf(call.name);
      if (method) file.routeCall(router, method, path, call);
    }
    return undefined;
  },
};

export const axum: Framework = {
  dialect: RUST,
  appliesTo: (text) => text.includes('Router') && /\.(route|nest|merge)\(/.test(text),
  read: (file) => new Follower(file, rules).follow(),
};
