import { methodKey } from '../../expressions.ts';
import { type Mention, methodOf } from '../../routes.ts';
import type { Call } from '../../routing/chains.ts';
import { type Framework, isInlineFunction, type RouteFile } from '../../routing/file.ts';
import { singular } from '../../routing/inflections.ts';
import { Follower } from '../../routing/routers.ts';
import { type Argument, isGroup, option, PHP, splitAtCommas, textOf, textsOf } from '../../routing/tokens.ts';

const ACTIONS = [
  ['GET', '', 'index'],
  ['GET', '/create', 'create'],
  ['POST', '', 'store'],
  ['GET', '/{}', 'show'],
  ['GET', '/{}/edit', 'edit'],
  ['PUT', '/{}', 'update'],
  ['PATCH', '/{}', 'update'],
  ['DELETE', '/{}', 'destroy'],
] as const;

function controllerOf(file: RouteFile, argument: Argument | undefined): Mention | undefined {
  const name = textOf(argument)?.replace(/@.*/, '').replaceAll('\\\\', '\\').toLowerCase();
  return name
    ? { published: ['php class', `app\\http\\controllers\\${name}`], otherwise: { published: ['php class', name] } }
    : file.mention(argument);
}

function actionOf(controller: Mention | undefined, action: string): Mention | undefined {
  return controller && { ...controller, keys: [methodKey(action)], otherwise: actionOf(controller.otherwise, action) };
}

/** `[Controller::class, 'show']`, `'Controller@show'`, an invokable class, or an action of the group's controller. */
function handlerOf(file: RouteFile, argument: Argument | undefined, shared: Mention | undefined): Mention | undefined {
  const [first] = argument ?? [];
  const [controller, action] = isGroup(first, '[') ? splitAtCommas(first.inner) : [argument];
  const text = textOf(controller);
  if (text && shared && !text.includes('@')) return actionOf(shared, text);
  return actionOf(controllerOf(file, controller), textOf(action) ?? text?.split('@')[1] ?? '__invoke');
}

function addResource(file: RouteFile, router: string, call: Call, calls: readonly Call[]): void {
  const listed = (name: string): string[] =>
    (calls.find((each) => each.name === name)?.args ?? [option(call.args.slice(2), name)]).flatMap(textsOf);
  const [only, except] = [
    listed('only'),
    [...listed('except'), ...(call.name === 'apiResource' ? ['create', 'edit'] : [])],
  ];
  const parameterOf = (name: string): string => `{${singular(name.replace(/.*\//, '')).replaceAll('-', '_')}}`;
  const names = textOf(call.args[0])?.split('.') ?? [];
  const base = names.map((name, at) => (at < names.length - 1 ? `${name}/${parameterOf(name)}` : name)).join('/');
  for (const [method, path, action] of ACTIONS)
    if (!except.includes(action) && (only.length === 0 || only.includes(action)))
      file.route(
        router,
        method,
        base + path.replace('{}', parameterOf(names.at(-1) ?? '')),
        call,
        actionOf(controllerOf(file, call.args[1]), action),
      );
}

export const laravel: Framework = {
  dialect: PHP,
  appliesTo: (text) => text.includes('Route::'),
  read(file) {
    const root = file.router(0, /(^|\/)routes\/api\.php$/.test(file.path) ? 'api' : '');
    const controllers = new Map<string, Mention | undefined>();
    new Follower(file, {
      creates: () => undefined,
      isRouter: (receiver) => receiver === 'Route',
      step(call, given, follower, { calls }) {
        const router = call === calls[0] ? (follower.around ?? root) : given;
        const [first, second, third] = call.args;
        const shared = controllers.get(router);
        if (/^(prefix|controller|group)$/.test(call.name)) {
          const inner = file.below(
            router,
            textOf(call.name === 'prefix' ? first : option(call.args, 'prefix')),
            call.line,
          );
          controllers.set(inner, call.name === 'controller' ? controllerOf(file, first) : shared);
          if (call.name === 'group') follower.enclose(call.args.at(-1), inner);
          return inner;
        }
        if (/^(apiR|r)esource$/.test(call.name)) addResource(file, router, call, calls);
        const [methods, path, handler] =
          call.name === 'match' ? [textsOf(first), textOf(second), third] : [[call.name], textOf(first), second];
        for (const method of path === undefined ? [] : methods.flatMap((name) => methodOf(name) ?? [])) {
          if (isInlineFunction(handler)) file.routeCall(router, method, path ?? '', call);
          else file.route(router, method, path ?? '', call, handlerOf(file, handler, shared));
        }
        return router;
      },
    }).follow();
  },
};
