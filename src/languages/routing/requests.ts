// Requests whose URL is written out, in any language: `fetch('/a')`, `client.get("/a")`, `NewRequest("GET", "/a")`.
import type { GraphNode } from '../../graph/model.ts';
import { ANY, constantMark, METHODS, methodOf, type Request } from '../routes.ts';

const URL_LITERAL =
  /["'`](?:https?:\/\/(?:localhost|127\.0\.0\.1|testserver)(?::\d+)?|[$#]?\{([\w.]{1,40})\})?(\/[^\s"'`]{0,200})["'`]/g;
const VERBS = METHODS.join('|');
const CALL_BEFORE = new RegExp(
  `\\b(\\w+)(?:<[^()]*>)?(?:\\((?:\\s*\\w+,)?\\s*| )(?:(?:["']|\\w+\\.(?:Method)?)(${VERBS})["']?,\\s*)?(?:\\w+\\s*\\+\\s*|url\\s*[=:]\\s*|[f$])?$`,
  'i',
);
const VERB_CALL = new RegExp(`^(${VERBS})(?:Json|AsJson|FromJson|String|For(?:Object|Entity))?(?:Async)?$`, 'i');
const GENERAL_CALL = /fetch|request|^(axios|ky|inject|uri|visit|useSWR|open)$/i;
const METHOD_OPTION = new RegExp(`^[^;]{0,300}?\\bmethod["']?\\s*[:=]\\s*["'\`]?(?:(${VERBS})\\b)?`, 'i');
/** A call's object of options, up to its `url`, as in `axios({ method: 'put', url: `. */
const OPTIONS_BEFORE = /\b(\w+)(?:<[^()]*>)?\((?:\s*\w+,)?\s*\{((?:[^(){}]|\{[^(){}]*\})*)$/;
const LOOK_BEHIND = 80;
const LOOK_BEHIND_IN_OPTIONS = 400;

/** The name of the call that takes the literal at `start`, and a method given before the literal. */
function callBefore(text: string, start: number): [name?: string, method?: string] {
  const before = (length: number): string => text.slice(Math.max(0, start - length), start);
  const [, name, method] = CALL_BEFORE.exec(before(LOOK_BEHIND)) ?? [];
  if (name || !/\burl["']?: *$/.test(before(LOOK_BEHIND))) return [name, method];
  const [, taker = '', options = ''] = OPTIONS_BEFORE.exec(before(LOOK_BEHIND_IN_OPTIONS)) ?? [];
  return GENERAL_CALL.test(taker) ? [taker, METHOD_OPTION.exec(options)?.[1]] : [taker];
}

function methodAt(text: string, start: number, end: number): string | undefined {
  const [name = '', given] = callBefore(text, start);
  const verb = given ?? VERB_CALL.exec(name)?.[1];
  if (verb || !GENERAL_CALL.test(name)) return verb && methodOf(verb);
  const [option, chosen] = text[end] === ',' ? (METHOD_OPTION.exec(text.slice(end, end + 350)) ?? []) : [];
  if (option) return chosen ? methodOf(chosen) : ANY;
  return name === 'uri' ? ANY : 'GET';
}

export function findRequests(path: string, text: string, nodes: readonly GraphNode[]): Request[] {
  const requests: Request[] = [];
  let line = 1;
  let nextBreak = text.indexOf('\n');
  for (const { 0: literal, 1: base, 2: url = '', index } of text.matchAll(URL_LITERAL)) {
    const end = index + literal.length;
    const method = methodAt(text, index, end);
    if (!method) continue;
    for (; nextBreak >= 0 && nextBreak < index; nextBreak = text.indexOf('\n', nextBreak + 1)) line++;
    const goesOn = url.endsWith('/') && /^\s*[+.]/.test(text.slice(end, end + 4));
    const segments = `${url.replace(/\?.*|#(?!\{).*/, '')}${goesOn ? '{}' : ''}`.split('/');
    const from = nodes.findLast((node) => node.line <= line && line <= node.endLine)?.id ?? path;
    const prefix = base ? constantMark(base.slice(base.lastIndexOf('.') + 1)) : '';
    requests.push({
      from,
      method,
      path: prefix + segments.map((segment) => (/[{$]|%[sdv]/.test(segment) ? '*' : segment)).join('/'),
      line,
    });
  }
  return requests;
}
