import { ANY } from '../../routes.ts';
import { type Call, chainsIn } from '../../routing/chains.ts';
import type { Framework, RouteFile } from '../../routing/file.ts';
import { isSign, option, positional, SCRIPT, type Token, textOf } from '../../routing/tokens.ts';

/** The actions of a REST framework view set. */
const ACTIONS = [
  ['GET', '/', 'list'],
  ['POST', '/', 'create'],
  ['GET', '/<pk>/', 'retrieve'],
  ['PUT', '/<pk>/', 'update'],
  ['PATCH', '/<pk>/', 'partial_update'],
  ['DELETE', '/<pk>/', 'destroy'],
] as const;

/** The router for each list of patterns that has a name of its own. */
type NamedRouters = (name: string) => string;
const VIEW_SETS = 'view sets';

const patternOf = ({ args }: Call): string | undefined => textOf(args[0])?.replace(/^\^|\$$/g, '');

function readPatterns(file: RouteFile, tokens: readonly Token[], router: string, named: NamedRouters): void {
  const patterns = chainsIn(tokens).flatMap(({ calls: [call], names }) =>
    call && /^(path|re_path|url)$|[rR]outer\.register$/.test(names.join('.')) ? call : [],
  );
  for (const call of patterns) {
    if (call.name === 'register') addViewSet(file, call, named(VIEW_SETS));
    else addPattern(file, call, router, named);
  }
  const taken = new Set(patterns.map(({ args }) => args[0]?.[0]));
  for (const [at, token] of tokens.entries()) {
    const list = isSign(tokens[at - 1], '=') ? tokens[at - 2] : undefined;
    const isOwnList = list?.kind === 'word' && list.text !== 'urlpatterns';
    if (token.kind === 'group' && !taken.has(token.inner[0]))
      readPatterns(file, token.inner, isOwnList ? named(list.text) : router, named);
  }
}

function addPattern(file: RouteFile, call: Call, router: string, named: NamedRouters): void {
  const path = patternOf(call);
  const view = option(call.args, 'view') ?? positional(call.args)[1];
  const [chain] = chainsIn(view ?? []);
  if (path === undefined || !chain || chain.names.at(-1) === 'urls') return;
  if (chain.calls[0]?.name !== 'include') {
    file.routeCall(router, ANY, path, call, view);
    return;
  }
  const [first = []] = chain.calls[0].args;
  const included = first[0]?.text === '(' ? first[0].inner : first;
  if (included[0]?.kind === 'string') file.mount(router, path, { named: { module: included[0].text } });
  else if (included[0]?.kind === 'group')
    readPatterns(file, included[0].inner, file.below(router, path, call.line), named);
  else if (/router/i.test(included[0]?.text ?? '')) file.mount(router, path, { key: named(VIEW_SETS) });
  else if (included[0] && file.text.includes(`${included[0].text} = [`))
    file.mount(router, path, { key: named(included[0].text) });
  else {
    const imported = file.mention(included);
    file.mount(router, path, imported && { named: imported });
  }
}

function addViewSet(file: RouteFile, call: Call, router: string): void {
  const viewSet = file.mention(call.args[1]);
  for (const [method, path, action] of ACTIONS)
    file.route(
      router,
      method,
      `${patternOf(call)}${path}`,
      call,
      viewSet && { ...viewSet, keys: [action], otherwise: viewSet },
    );
}

export const django: Framework = {
  dialect: SCRIPT,
  appliesTo: (text) => text.includes('urlpatterns'),
  read(file) {
    const routers = new Map<string, string>();
    const named: NamedRouters = (name) => routers.get(name) ?? (routers.set(name, file.router(0)).get(name) as string);
    readPatterns(file, file.tokens, named('urlpatterns'), named);
  },
};
