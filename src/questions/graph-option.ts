// Every question takes options that pick its graph. They are taken out before the question sees its input.
import { UsageError } from '../platform/errors.ts';
import type { Request } from './answer.ts';

export interface TeamRequest {
  graph?: string;
  repo?: string;
  request: Request;
}

/** `--brain ORG`, or `brain`. */
export function takeBrain(given: Request): { owner: string; request: Request } | undefined {
  const [owner, request] = take(given, 'brain', 'the name of an organisation');
  return owner === undefined ? undefined : { owner, request };
}

/** `--team`, or `team`, which may name the graph. `graph` and `repo` imply it, and `cypher` has no other store. */
export function takeTeam(given: Request): TeamRequest | undefined {
  const [team, withoutTeam] = take(given, 'team');
  const [graph, withoutGraph] = take(withoutTeam, 'graph', 'the name of a graph');
  const [repo, request] = take(withoutGraph, 'repo', 'the name of a repository');
  const isAsked = (team !== undefined && team !== 'false') || graph !== undefined || repo !== undefined;
  if (!isAsked && given.question !== 'cypher') return undefined;
  return { graph: graph ?? (/^(true|false|)$/.test(team ?? '') ? undefined : team), repo, request };
}

/** An option's value, and the request without it. On a command line, only one that `needs` a value takes the next word. */
function take(request: Request, name: string, needs?: string): [value: string | undefined, rest: Request] {
  const { words, input } = request;
  if (!words) {
    const { [name]: value, ...rest } = (input ?? {}) as Record<string, unknown>;
    return value === undefined || value === null ? [undefined, request] : [String(value), { ...request, input: rest }];
  }
  const at = words.findIndex((word) => word === '--' || `${word}=`.startsWith(`--${name}=`));
  const flag = words[at];
  if (flag === undefined || flag === '--') return [undefined, request];
  const takesNext = !flag.includes('=') && needs !== undefined;
  const value = takesNext ? words[at + 1] : flag.slice(`--${name}=`.length);
  if (needs && (!value || value.startsWith('-'))) throw new UsageError(`--${name} needs ${needs}.`);
  return [value, { ...request, words: words.toSpliced(at, takesNext ? 2 : 1) }];
}
