// Controllers with attribute routes, and minimal APIs.

import { ANY, methodOf } from '../../routes.ts';
import { type Action, actionsIn, addRoutes } from '../../routing/annotations.ts';
import type { Call } from '../../routing/chains.ts';
import type { Framework, RouteFile } from '../../routing/file.ts';
import { Follower, type RouterRules } from '../../routing/routers.ts';
import { C_LIKE, textOf } from '../../routing/tokens.ts';

const verbOf = (name: string, prefix: string): string | undefined =>
  name.startsWith(prefix) ? methodOf(name.slice(prefix.length)) : undefined;

function templatesOf(annotations: readonly Call[], { node, controller }: Action): string[] {
  const fill = (template: string): string =>
    template
      .replace(/\[controller\]/i, controller.name.replace(/Controller$/, ''))
      .replace(/\[action\]/i, node.name.replace(/Async$/, ''));
  return annotations.flatMap(({ args }) => textOf(args[0]) ?? []).map(fill);
}

function addAction(file: RouteFile, action: Action): void {
  const isRoute = ({ name }: Call): boolean => name === 'Route';
  const prefixes = templatesOf(action.controllerAnnotations.filter(isRoute), action);
  const shared = action.annotations.filter(isRoute);
  const verbs = action.annotations.filter(({ name }) => verbOf(name, 'Http'));
  for (const annotation of verbs.length > 0 ? verbs : shared.slice(0, 1)) {
    const own = verbs.length > 0 ? templatesOf([annotation], action) : [];
    const paths = own.length > 0 ? own : templatesOf(shared, action);
    // A template that starts at the root leaves out the controller's. With none at all, convention names the action.
    const conventional =
      prefixes.length + paths.length === 0
        ? [`${action.controller.name.replace(/Controller$/, '')}/${action.node.name}`]
        : prefixes;
    const isAbsolute = /^~?\//.test(paths[0] ?? '');
    addRoutes(
      file,
      action,
      annotation,
      verbOf(annotation.name, 'Http') ?? ANY,
      isAbsolute ? [] : conventional,
      paths.map((path) => path.replace(/^~/, '')),
    );
  }
}

const minimal: RouterRules = {
  creates: () => undefined,
  isRouter: (_, call) => call?.name === 'MapGroup' || verbOf(call?.name ?? '', 'Map') !== undefined,
  step(call, router, { file }) {
    const path = textOf(call.args[0]);
    const method = verbOf(call.name, 'Map');
    if (call.name === 'MapGroup') return file.below(router, path, call.line);
    const named = !method && call.name.startsWith('Map') ? file.named(call.name, call.line) : undefined;
    if (method && path !== undefined) file.routeCall(router, method, path, call);
    file.mount(router, '', named && { named });
    return undefined;
  },
};

export const aspNet: Framework = {
  dialect: C_LIKE,
  appliesTo: (text) => /\[(Http[A-Z]|Route\()|\.Map(Get|Post|Put|Patch|Delete|Group)\(/.test(text),
  read(file) {
    for (const action of actionsIn(file)) addAction(file, action);
    new Follower(file, minimal).follow();
  },
};
