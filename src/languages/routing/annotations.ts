// For the frameworks that put a prefix on a controller class, and a route on each of its methods.
import type { GraphNode } from '../../graph/model.ts';
import { type Call, chainsIn } from './chains.ts';
import type { RouteFile } from './file.ts';
import { isGroup, isSign, type Token } from './tokens.ts';

export interface Action {
  node: GraphNode;
  annotations: Call[];
  controller: GraphNode;
  controllerAnnotations: Call[];
}

/** `@Name(...)`, and C#'s `[Name(...)]`. */
function annotationsIn(tokens: readonly Token[], isListed = false): Call[] {
  const own = chainsIn(tokens)
    .filter(({ before }) => isListed || isSign(before, '@'))
    .map(
      ({ calls, names, first }) =>
        calls[0] ?? { name: names.at(-1) ?? '', args: [], line: first.line, endLine: first.line },
    );
  const nested = tokens.filter((token) => isGroup(token, '{') || isGroup(token, '['));
  return [...own, ...nested.flatMap((group) => annotationsIn(group.inner, group.text === '['))];
}

/** The methods that have annotations. */
export function actionsIn(file: RouteFile): Action[] {
  const byNode = new Map<GraphNode | undefined, Call[]>();
  for (const annotation of annotationsIn(file.tokens)) {
    const node = file.nodeAt(annotation.line);
    byNode.set(node, [...(byNode.get(node) ?? []), annotation]);
  }
  return [...byNode].flatMap(([node, annotations]) => {
    const controller =
      node?.kind === 'Function' && file.nodeAt(node.line, ({ kind }) => kind === 'Class' || kind === 'Type');
    return controller ? { node, annotations, controller, controllerAnnotations: byNode.get(controller) ?? [] } : [];
  });
}

/** Notes a route for each pair of a prefix and a path. Having none counts as having an empty one. */
export function addRoutes(
  file: RouteFile,
  { node }: Action,
  at: Call,
  method: string,
  prefixes: string[],
  paths: string[],
): void {
  for (const prefix of prefixes.length > 0 ? prefixes : [''])
    for (const path of paths.length > 0 ? paths : [''])
      file.route(file.router(at.line, prefix), method, path, at, file.mentionOf(node));
}
