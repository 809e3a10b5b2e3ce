import { isAbsolute, posix, relative, resolve, sep } from 'node:path';
import * as z from 'zod/mini';
import type { GraphEdge, GraphNode } from '../graph/model.ts';
import { UsageError, UserError } from '../platform/errors.ts';
import { didYouMean } from '../platform/spelling.ts';
import { type Parameter, parametersOf } from './parameters.ts';
import type { Context, Evidence, Question } from './question.ts';
import { commandName, loadQuestion, registeredName } from './registry.ts';
import { scopeOf } from './subject.ts';
import { inputFromWords } from './words.ts';

/** What a front end asks. Plain JSON, like `Answer`, so that both can cross a socket. */
export interface Request {
  question: string;
  /** The absolute folder that the asker is in. It picks the project, and paths in the input may be relative to it. */
  folder: string;
  input?: object;
  /** A command line, in place of `input`. */
  words?: string[];
  /** What a word `-` stands for. */
  stdin?: string;
  /** Leaves `data` and `evidence` empty, for an asker that shows only the text. */
  textOnly?: boolean;
}

export interface Answer<Data extends object = object> {
  text: string;
  data: Data;
  evidence: { nodes: GraphNode[]; edges: GraphEdge[] };
}

/** A request that is known to be well formed. */
export interface Prepared {
  request: Request;
  question: Question;
  input: Record<string, unknown>;
}

/** Loads the question and checks its input, before any slow work is done for it. */
export async function prepare(request: Request): Promise<Prepared> {
  const question = await loadQuestion(request.question);
  const given = request.words ? inputFromWords(question, request.words, request.stdin) : (request.input ?? {});
  const input = forgiving(question, given);
  const parsed = z.safeParse(question.input, input);
  if (!parsed.success) throw await invalidInput(question, input, request.words !== undefined);
  const needs = [...(question.needs ?? []), ...(question.alsoNeeds?.(parsed.data) ?? [])];
  return { request, question: { ...question, needs }, input: parsed.data };
}

export async function answer(prepared: Prepared, context: Omit<Context, 'evidence'>): Promise<Answer> {
  const { request, question } = prepared;
  const memory = (await context.notes?.isEmpty()) === false ? await import('./memory/unasked.ts') : undefined;
  const nodes = new Map<string, GraphNode>();
  const edges = new Map<string, GraphEdge>();
  const evidence: Evidence = {
    add(newNodes, newEdges = []) {
      if (request.textOnly && !memory) return;
      for (const node of newNodes) nodes.set(node.id, node);
      for (const edge of newEdges) edges.set(`${edge.kind}\0${edge.from}\0${edge.to}`, edge);
    },
  };
  const input = await withRootedPaths(prepared, context);
  await checkFolder(input.in, question, context);
  const asking = memory?.withNotes({ ...context, evidence }) ?? { ...context, evidence };
  let data = await question.ask(input, asking);
  let text = question.render(data, input);
  if (memory && question.subject && !question.hasOwnNotes && registeredName(question.name)) {
    const found = await memory.rememberedBeside(asking, input[question.subject], [...nodes.values()], { text, data });
    if (found.remembered.length > 0)
      [data, text] = [{ ...data, ...found }, [text, '', ...memory.rememberedRows(found)].join('\n')];
  }
  if (request.textOnly) return { text, data: {}, evidence: { nodes: [], edges: [] } };
  return { text, data, evidence: { nodes: [...nodes.values()], edges: [...edges.values()] } };
}

/** Takes the slips that mean only one thing: a number in quotes, a null, or `query` or a lone `file` for `symbol`. */
function forgiving(question: Question, given: object): Record<string, unknown> {
  const parameters = new Map(parametersOf(question).map((parameter) => [parameter.name, parameter]));
  const input: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(given)) {
    if (value === null || value === undefined) continue;
    const meansSubject = (key === 'query' || key === 'symbol') && !parameters.has(key);
    const parameter = parameters.get(meansSubject ? (question.subject ?? key) : key);
    if (!parameter) {
      const hint = didYouMean(key, parameters.keys()) || ` It takes ${[...parameters.keys()].join(', ')}.`;
      throw new UsageError(`${question.name} has no parameter "${key}".${hint}`);
    }
    input[parameter.name] = typeof value === 'string' ? fromText(value, parameter) : value;
  }
  if (question.subject === 'symbol' && parameters.get('symbol')?.required) input.symbol ??= input.file;
  return input;
}

function fromText(value: string, { type }: Parameter): unknown {
  if (type === 'number' && Number.isFinite(Number(value))) return Number(value);
  if (type === 'boolean' && (value === 'true' || value === 'false')) return value === 'true';
  return type === 'list' ? [value] : value;
}

async function invalidInput(question: Question, input: Record<string, unknown>, isCli: boolean): Promise<UsageError> {
  const { default: english } = await import('zod/v4/locales/en.js');
  const [issue] = z.safeParse(question.input, input, { error: english().localeError }).error?.issues ?? [];
  const parameter = parametersOf(question).find(({ name }) => name === issue?.path[0]);
  if (!parameter) return new UsageError(`${question.name}: ${issue?.message}`);
  const label = isCli && !parameter.isSubject ? parameter.flag : parameter.name;
  if (String(input[parameter.name] ?? '').trim() !== '') return new UsageError(`${label}: ${issue?.message}.`);
  const example = isCli ? `, as in: codelore ${commandName(question.name)} ${question.example}` : '.';
  return new UsageError(`${question.name} needs a ${label}${example}`);
}

/** A mistyped folder must not pass for one in which nothing was found. History also knows folders that are gone. */
async function checkFolder(
  folder: unknown,
  { needs }: Question,
  { root, graph }: Omit<Context, 'evidence'>,
): Promise<void> {
  if (typeof folder !== 'string' || root === undefined || needs?.includes('history')) return;
  if ((await graph.find({ ...(await scopeOf(graph, folder)), limit: 1 })).length === 0)
    throw new UserError(`No folder or file "${folder}" is in the graph.`);
}

const PATH_FIELDS = ['symbol', 'file', 'in', 'cites'];

/** The graph's paths start at the root, while askers also write absolute ones, and ones from their own folder. */
async function withRootedPaths(
  { request, input }: Prepared,
  { root, graph }: Omit<Context, 'evidence'>,
): Promise<Record<string, unknown>> {
  if (root === undefined) return input;
  const fromRoot = (path: string): string => relative(root, resolve(request.folder, path)).replaceAll(sep, posix.sep);
  async function rooted(field: string, value: unknown): Promise<unknown> {
    if (Array.isArray(value)) return Promise.all(value.map((each) => rooted(field, each)));
    if (typeof value !== 'string') return value;
    const path = fromRoot(value);
    if (path === value || path.startsWith('..')) return value;
    const isExplicit = isAbsolute(value) || /^\.\.?([\\/]|$)/.test(value);
    const isHere = async (): Promise<boolean> =>
      (await graph.nodes([path.replace(/(:\d+)+$/, '')])).length > 0 ||
      (field !== 'symbol' && (await graph.find({ under: path, limit: 1 })).length > 0);
    return isExplicit || (await isHere()) ? path || '.' : value;
  }
  const changed = { ...input };
  for (const field of request.question === 'recall' ? [...PATH_FIELDS, 'query'] : PATH_FIELDS)
    if (field in input) changed[field] = await rooted(field, input[field]);
  return changed;
}
