import { methodOf } from '../../routes.ts';
import type { Framework } from '../../routing/file.ts';
import { Follower } from '../../routing/routers.ts';
import { type Argument, C_LIKE, prefixOf, textOf } from '../../routing/tokens.ts';
import { lastOf, mountCallee, namesOfType } from './passing.ts';

/** Those that an argument names, as `"GET"` or `http.MethodGet`, alone or in a list. */
const methodsIn = (argument: Argument): string[] =>
  argument.flatMap(({ text, inner }) => methodOf(text.replace('Method', '')) ?? methodsIn(inner));

export const gin: Framework = {
  dialect: C_LIKE,
  keepsSlash: true,
  appliesTo: (text) =>
    text.includes('gin-gonic/gin"') && /gin\.(Engine|RouterGroup|IRoute|Default|New)|\.(GET|POST|Group)\(/.test(text),
  read(file) {
    const declared = namesOfType(file.text, /gin\.(?:Engine|RouterGroup|IRouter|IRoutes)/);
    new Follower(file, {
      creates: ({ names }) => (/^gin\.(Default|New)$/.test(names.join('.')) ? '' : undefined),
      isRouter: (receiver, call) =>
        declared.has(lastOf(receiver)) || /^(GET|POST|PUT|PATCH|DELETE|Group)$/.test(call?.name ?? ''),
      step(call, router) {
        const [first, second] = call.args.map(textOf);
        const method = methodOf(call.name);
        if (call.name === 'Group') return file.below(router, prefixOf(call.args[0]), call.line);
        if (method && first !== undefined) file.routeCall(router, method, first, call);
        if (['Handle', 'Match'].includes(call.name) && second !== undefined)
          for (const chosen of methodsIn(call.args[0] ?? [])) file.routeCall(router, chosen, second, call);
        return undefined;
      },
      other: mountCallee,
    }).follow();
  },
};
