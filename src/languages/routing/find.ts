import type { Extraction } from '../facts.ts';
import type { Language } from '../language.ts';
import type { Routing } from '../routes.ts';
import { RouteFile } from './file.ts';
import { findRequests } from './requests.ts';

/** The routes that a file declares and the requests that it makes, if there are any. */
export async function findRouting(
  path: string,
  text: string,
  language: Language,
  extraction: Extraction,
): Promise<Routing | undefined> {
  const routing: Routing = { routers: [], aliases: [], mounts: [], routes: [], requests: [], constants: [] };
  const isTest = language.isTestFile(path);
  // The routes that tests set up for themselves are no part of the product.
  const frameworks = isTest ? [] : ((await language.loadFrameworks?.()) ?? []);
  for (const framework of frameworks)
    if (framework.appliesTo(text, path)) framework.read(new RouteFile(path, text, framework, extraction, routing));
  const declaring = new Set(routing.routes.flatMap(({ line }) => [line, line + 1]));
  routing.requests = findRequests(path, text, extraction.nodes).filter(({ line }) => !declaring.has(line));
  if (!isTest) routing.constants.push(...findConstants(text));
  return routing.routers.length + routing.requests.length + routing.constants.length > 0 ? routing : undefined;
}

function findConstants(text: string): Routing['constants'] {
  return [...text.matchAll(/= *["'`](\/[\w/{}:.-]{1,100})["'`]/g)].flatMap(({ 1: path = '', index }) => {
    const name = /(\w+)(?:: *\w+)? *:?$/.exec(text.slice(Math.max(0, index - 80), index))?.[1];
    return name ? [[name, path] satisfies [string, string]] : [];
  });
}
