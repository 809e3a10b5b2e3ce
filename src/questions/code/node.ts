import * as z from 'zod/mini';
import { isEventName } from '../../graph/history.ts';
import type { GraphNode, Properties } from '../../graph/model.ts';
import { flag, limit, subject } from '../fields.ts';
import {
  type Brief,
  brief,
  fitting,
  leftOut,
  numbered,
  oneLine,
  place,
  plural,
  row,
  title,
  withNotes,
} from '../format.ts';
import { type Context, defineQuestion } from '../question.ts';
import { byPlace } from '../subject.ts';
import { type Neighbours, neighboursOf } from './neighbours.ts';
import { answerApart, renderApart } from './targets.ts';

const SOURCE_TOKENS = 2000;
/** For when the source was asked for by name. */
const FULL_SOURCE_TOKENS = 6000;
const TEXT_TOKENS = 600;
const MOST_MEMBERS = 60;
/** More variables than this share one line. */
const FEW_VARIABLES = 6;

interface Member extends Brief {
  signature?: string;
}

interface Description {
  signature?: string;
  doc?: string;
  time?: number;
  props?: Properties;
  /** Numbered lines. */
  source?: string;
  /** The last line that `source` holds. */
  sourceEnd?: number;
  /** The numbered lines of a route's handler. */
  handler?: string;
  members: Member[];
  memberCount: number;
  neighbours: Neighbours[];
}

export const node = defineQuestion({
  name: 'node',
  summary: 'One symbol, file, commit or other node: its source or outline, and its neighbours',
  example: 'Signer.unsign',
  subject: 'symbol',
  input: z.object({
    ...subject,
    includeCode: flag('Default: source if short, else outline'),
    limit: limit(6),
  }),
  alsoNeeds: ({ symbol }) => (isEventName(symbol) ? ['history'] : []),

  ask: (input, context) =>
    answerApart(context.graph, input, async ({ subject, nodes }, sharers): Promise<Description> => {
      const [one] = nodes;
      const mostMembers = Math.max(input.limit, Math.floor(MOST_MEMBERS / sharers));
      if (one?.id !== subject.id) return { ...outline(context, nodes, mostMembers), neighbours: [] };
      context.evidence.add([one]);
      const members = await membersOf(context, one);
      const tokens = (input.includeCode ? FULL_SOURCE_TOKENS : SOURCE_TOKENS) / sharers;
      const source = input.includeCode === false ? undefined : await sourceOf(context, one, tokens);
      const isWhole = source?.sourceEnd === one.endLine;
      const prefersOutline = !isWhole && !input.includeCode && members.length > 0 && one.kind !== 'Function';
      const { signature, doc, time, props } = one;
      return {
        ...{ signature, doc, time, props },
        ...(prefersOutline ? {} : source),
        handler: source && one.kind === 'Route' ? await handlerSource(context, one, tokens) : undefined,
        ...outline(context, isWhole ? [] : members, mostMembers),
        neighbours: await neighboursOf(context, one, Math.ceil(input.limit / Math.min(sharers, 2))),
      };
    }),

  render: (data) =>
    renderApart(data, (result) => [
      heading(result.subject, result.time),
      ...body(result.subject, result),
      ...(result.memberCount > 0 ? [`${plural(result.memberCount, 'member')}:`] : []),
      ...memberRows(result.members),
      ...leftOut(result.memberCount - result.members.length, 'raise limit'),
      ...result.neighbours.flatMap((group) => neighbourRows(group)),
      ...(result.handler ? [result.handler] : []),
    ]),
});

async function membersOf({ graph }: Context, owner: GraphNode): Promise<GraphNode[]> {
  const edges = await graph.edges([owner.id], 'out', ['DEFINES']);
  return graph.nodes(edges.map(({ to }) => to));
}

function outline(context: Context, members: GraphNode[], most: number): Pick<Description, 'members' | 'memberCount'> {
  // Functions and types say more about their owner than its variables do.
  const isVariable = (member: GraphNode): number => Number(member.kind === 'Variable');
  const shown = members
    .toSorted((a, b) => isVariable(a) - isVariable(b) || byPlace(a, b))
    .slice(0, most)
    .sort(byPlace);
  context.evidence.add(shown);
  return {
    members: shown.map((member) => ({ ...brief(member), signature: member.signature })),
    memberCount: members.length,
  };
}

async function sourceOf(
  context: Context,
  { path, line, endLine }: GraphNode,
  tokens: number,
): Promise<Pick<Description, 'source' | 'sourceEnd'> | undefined> {
  const text = path === '' ? undefined : await context.source(path);
  if (text === undefined) return undefined;
  const first = Math.max(line, 1);
  const lines = fitting(numbered(text, first, endLine), tokens);
  return { source: lines.join('\n'), sourceEnd: first + lines.length - 1 };
}

/** Only a whole function is shown. Its row among the neighbours leads to a longer one. */
async function handlerSource(context: Context, route: GraphNode, tokens: number): Promise<string | undefined> {
  const edges = await context.graph.edges([route.id], 'out', ['HANDLES']);
  const [handler] = await context.graph.nodes(edges.map(({ to }) => to));
  const lines = handler?.kind === 'Function' ? await sourceOf(context, handler, tokens) : undefined;
  return handler && lines?.sourceEnd === handler.endLine ? `${handler.path}:\n${lines.source}` : undefined;
}

function heading(subject: Brief, time: number | undefined): string {
  const span = subject.path && `${subject.path}:${Math.max(subject.line, 1)}-${subject.endLine}`;
  const name = subject.kind === 'File' ? '' : title(subject);
  const day = time === undefined ? undefined : new Date(time * 1000).toISOString().slice(0, 10);
  return withNotes(`${span} ${name}`.trim(), subject.kind.toLowerCase(), subject.role, day);
}

function body({ path, endLine }: Brief, { source, sourceEnd = 0, signature, doc, props }: Description): string[] {
  if (source !== undefined) {
    // A doc comment stands above the lines of its symbol, while a docstring is among them.
    const [opening = ''] = doc?.split('\n', 1) ?? [];
    const comment = doc && !source.includes(opening.slice(0, 40)) ? [oneLine(doc, 400)] : [];
    const rest = sourceEnd < endLine ? [`… lines ${sourceEnd + 1}-${endLine} of ${path} are left out`] : [];
    return [...comment, source, ...rest];
  }
  const lines = (doc?.split('\n') ?? []).map((line) => (line.length > 1000 ? oneLine(line, 1000) : line));
  const shown = fitting(lines, path === '' ? TEXT_TOKENS : TEXT_TOKENS / 4);
  return [
    ...(signature ? [oneLine(signature, 300)] : []),
    ...(typeof props?.url === 'string' ? [props.url] : []),
    ...shown,
    ...(shown.length < lines.length ? [`… ${plural(lines.length - shown.length, 'more line')} of text`] : []),
  ];
}

function memberRows(members: readonly Member[]): string[] {
  const variables = members.filter(({ kind }) => kind === 'Variable');
  const isCrowded = variables.length > FEW_VARIABLES;
  const rows = members
    .filter(({ kind }) => kind !== 'Variable' || !isCrowded)
    .map(({ signature = '', ...member }) => {
      const declaration = signature.includes(member.name) ? signature : `${member.name} ${signature}`;
      return member.kind === 'File' ? row(member) : `${place(member)} ${oneLine(declaration, 120)}`;
    });
  return isCrowded ? [...rows, `Variables: ${variables.map(({ name }) => name).join(', ')}`] : rows;
}

function neighbourRows({ label, shown, total }: Neighbours): string[] {
  if (total === 1) return shown.map((neighbour) => `${label}: ${row(neighbour)}`);
  const count = total > shown.length ? ` (${shown.length} of ${total})` : '';
  return [`${label}${count}:`, ...shown.map((neighbour) => `  ${row(neighbour)}`)];
}
