// What Flask and FastAPI share: `@router.get(path)` above the handler.

import { methodOf } from '../../routes.ts';
import type { Call, Chain } from '../../routing/chains.ts';
import type { RouteFile } from '../../routing/file.ts';
import { isSign, option, positional, textOf, textsOf } from '../../routing/tokens.ts';

const pathOf = ({ args }: Call): string | undefined => textOf(option(args, 'path', 'rule') ?? positional(args)[0]);

export function methodsOf(call: Call): string[] {
  const listed = textsOf(option(call.args, 'methods')).map((method) => method.toUpperCase());
  return listed.length > 0 ? listed : [methodOf(call.name) ?? 'GET'];
}

export function isRouteDecorator(call: Call | undefined, { before }: Chain): boolean {
  const isVerb = call !== undefined && (methodOf(call.name) !== undefined || /^(api_)?route$/.test(call.name));
  return isVerb && isSign(before, '@') && /^(\/|$)/.test(pathOf(call) ?? 'none');
}

export function addDecoratedRoutes(file: RouteFile, router: string, call: Call): void {
  for (const method of methodsOf(call))
    file.route(router, method, pathOf(call) ?? '', call, file.mentionOf(file.nodeAt(call.line)));
}

/** `add_url_rule(path, view_func=handler)` and `add_api_route(path, handler)`. */
export function addCalledRoutes(file: RouteFile, router: string, call: Call): void {
  const handler = option(call.args, 'view_func', 'endpoint') ?? positional(call.args).at(-1);
  for (const method of methodsOf(call)) file.routeCall(router, method, pathOf(call) ?? '', call, handler);
}
