// Finds chains such as `app.route('/a').get(handler)` among tokens.
import { type Argument, isGroup, isSign, splitAtCommas, type Token } from './tokens.ts';

export interface Call {
  name: string;
  args: Argument[];
  line: number;
  endLine: number;
}

export interface Chain {
  first: Token;
  /** The names up to and including the first that is called. */
  names: string[];
  calls: Call[];
  /** The dotted name that it is assigned to. */
  assignedTo?: string;
  /** The token before it, such as `@` or `await`. */
  before?: Token;
}

const isDot = (token: Token | undefined): boolean => isSign(token, '.', '?.', '::', '->', '\\');
const LONGEST_TYPE = 40;

/** What the first call is called on. */
export const receiverOf = ({ names, calls }: Chain): string =>
  (calls.length > 0 ? names.slice(0, -1) : names).join('.');

/** The chains among these tokens, but not those within their groups. */
export function chainsIn(tokens: readonly Token[]): Chain[] {
  const chains: Chain[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const first = tokens[at] as Token;
    if (first.kind !== 'word' || first.text === 'new') continue;
    const start = tokens[at - 1]?.text === 'new' ? at - 1 : at;
    const chain: Chain = {
      first,
      names: [],
      calls: [],
      before: tokens[start - 1],
      assignedTo: targetBefore(tokens, start),
    };
    at = readLinks(tokens, at, chain);
    chains.push(chain);
  }
  return chains;
}

/** Returns the position of the chain's last token. */
function readLinks(tokens: readonly Token[], start: number, { names, calls }: Chain): number {
  for (let at = start; ; at += 2) {
    const { text: name, line } = tokens[at] as Token;
    if (calls.length === 0) names.push(name);
    const after = afterTypeArguments(tokens, at + 1);
    const list = tokens[after];
    if (isGroup(list, '(')) {
      calls.push({ name, args: splitAtCommas(list.inner), line, endLine: list.endLine });
      at = after;
    }
    if (!isDot(tokens[at + 1]) || tokens[at + 2]?.kind !== 'word') return at;
  }
}

function afterTypeArguments(tokens: readonly Token[], start: number): number {
  const opening = isSign(tokens[start], '::') ? start + 1 : start;
  let depth = 0;
  for (let at = opening; isSign(tokens[opening], '<') && at < opening + LONGEST_TYPE; at++) {
    depth += Number(isSign(tokens[at], '<')) - Number(isSign(tokens[at], '>'));
    if (depth === 0) return at + 1;
  }
  return start;
}

function targetBefore(tokens: readonly Token[], start: number): string | undefined {
  const equals = isSign(tokens[start - 1], '&') ? start - 2 : start - 1;
  if (!isSign(tokens[equals], '=', ':=')) return undefined;
  const onLine = tokens
    .slice(Math.max(0, equals - LONGEST_TYPE), equals)
    .filter(({ line }) => line === tokens[equals]?.line);
  const statement = onLine.slice(onLine.findLastIndex((token) => isSign(token, ';')) + 1);
  const colon = statement.findIndex((token) => isSign(token, ':'));
  const target = colon > 0 ? statement.slice(0, colon) : statement;
  const names: string[] = [];
  for (let at = target.length - 1; target[at]?.kind === 'word'; at -= 2) {
    names.unshift(target[at]?.text ?? '');
    if (!isDot(target[at - 1])) break;
  }
  return names.join('.') || undefined;
}

/** Every chain, outer ones before those in their arguments and bodies. */
export function allChains(tokens: readonly Token[]): Chain[] {
  return [...chainsIn(tokens), ...tokens.flatMap((token) => (token.kind === 'group' ? allChains(token.inner) : []))];
}
