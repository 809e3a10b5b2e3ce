// What Express, Hono and Fastify share: `router.get(path, ...handlers)`.

import { methodOf } from '../../routes.ts';
import type { Call, Chain } from '../../routing/chains.ts';
import { isInlineFunction, type RouteFile } from '../../routing/file.ts';
import { isGroup, textsOf } from '../../routing/tokens.ts';

export const mentions = (text: string, library: string): boolean =>
  text.includes(`'${library}'`) || text.includes(`"${library}"`);

export const isPath = (text: string): boolean => text.startsWith('/') || text === '*';

/** Returns whether the call declares a route. `app.get('setting')` does not. */
export function addVerbRoutes(file: RouteFile, router: string, call: Call): boolean {
  const method = methodOf(call.name);
  const paths = call.args.length > 1 ? textsOf(call.args[0]).filter(isPath) : [];
  if (method) for (const path of paths) file.routeCall(router, method, path, call);
  return method !== undefined && paths.length > 0;
}

/** A client's `api.get(path, options)` has the same shape, so a receiver from elsewhere must look like a server's. */
export function looksLikeRouter(
  receiver: string,
  call: Call | undefined,
  { before }: Chain,
  mounting: readonly string[],
): boolean {
  if (!call || before?.text === 'await' || !/(app|routers?|routes?|server|fastify|instance)$/i.test(receiver))
    return false;
  const last = call.args.at(-1);
  const takesHandler = isInlineFunction(last) || (last?.[0]?.kind !== 'string' && !isGroup(last?.[0], '{'));
  return mounting.includes(call.name) || (methodOf(call.name) !== undefined && takesHandler);
}
