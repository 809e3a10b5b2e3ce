// Go programs hand a router to the functions that fill it.
import type { Chain } from '../../routing/chains.ts';
import type { Follower } from '../../routing/routers.ts';

/** The names of the parameters, fields and variables that are declared with one of these types. */
export function namesOfType(text: string, types: RegExp): Set<string> {
  const declarations = text.matchAll(new RegExp(String.raw`(\w+) +\*?(?:${types.source})\b`, 'g'));
  return new Set([...declarations].map(([, name]) => name as string));
}

export const lastOf = (receiver: string): string => receiver.slice(receiver.lastIndexOf('.') + 1);

export function mountCallee({ calls: [call], before }: Chain, follower: Follower): void {
  if (!call || before?.text === 'func') return;
  const named = follower.file.named(call.name, call.line);
  for (const argument of named ? call.args : []) {
    const router = follower.routerIn(argument);
    if (router && named) follower.file.mount(router, '', { named });
  }
}
