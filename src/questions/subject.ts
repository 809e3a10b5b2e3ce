import { posix } from 'node:path';
import { COMMIT_NAME_LENGTH, docId, hashOf } from '../graph/history.ts';
import { type GraphNode, NODE_KINDS, type NodeKind } from '../graph/model.ts';
import type { GraphReader, NodeFilter } from '../graph/ports.ts';
import { routeMatcher } from '../graph/routes.ts';
import { UsageError, UserError } from '../platform/errors.ts';
import { oneLine, row } from './format.ts';
import { nearestNodes } from './nearest.ts';

export interface SubjectInput {
  symbol: string;
  file?: string;
  kind?: string;
}

/** Everything that a subject names, likeliest first. When it names nothing, the error offers the nearest names. */
export async function resolveSubject(graph: GraphReader, input: SubjectInput): Promise<GraphNode[]> {
  const found = await findSubject(graph, input);
  if (found.length > 0) return found;
  const elsewhere = await findSubject(graph, { symbol: input.symbol });
  const nearest = elsewhere.length > 0 ? elsewhere.slice(0, 3) : await nearestNodes(graph, input.symbol);
  const what = `No ${input.kind ?? 'symbol or file'} "${oneLine(input.symbol, 100)}" is in ${input.file ?? 'the graph'}.`;
  const hint = nearest.length > 0 ? `Nearest: ${nearest.map((node) => row(node)).join(', ')}` : 'Try search.';
  throw new UserError(`${what} ${hint}`);
}

/** Like `resolveSubject`, but gives nothing for an unknown name. A folder gives its files. */
export async function findSubject(graph: GraphReader, { symbol, file, kind }: SubjectInput): Promise<GraphNode[]> {
  const kinds = kindsOf(kind);
  const text = symbol.trim().replace(/^`(.*)`$/, '$1');
  for (const lookUp of [
    byId,
    byUrl,
    byLine,
    byPathAndName,
    byName,
    byOverload,
    byPath,
    byInheritance,
    byTitle,
    byHash,
  ]) {
    const found = (await lookUp(graph, text)).filter(
      (node) => (!kinds || kinds.includes(node.kind)) && (!file || isPathOf(node.path, file)),
    );
    if (found.length > 0) return found.sort(byImportance);
  }
  return [];
}

const KIND_WORDS: Record<string, NodeKind[]> = {
  method: ['Function'],
  component: ['Function', 'Class'],
  interface: ['Type', 'Class'],
  struct: ['Class', 'Type'],
  enum: ['Type', 'Class'],
  constant: ['Variable'],
  pr: ['PullRequest'],
};

/** The node kinds that the `kind` field asks for. */
export function kindsOf(kind: string | undefined): NodeKind[] | undefined {
  if (kind === undefined) return undefined;
  const word = kind.toLowerCase().replace(/[-_ ]/g, '');
  if (Object.hasOwn(KIND_WORDS, word)) return KIND_WORDS[word];
  const known = NODE_KINDS.find((name) => name.toLowerCase() === word);
  if (!known) throw new UsageError(`There is no kind "${kind}". Use one of: ${NODE_KINDS.join(', ').toLowerCase()}.`);
  return [known];
}

/** Whether a path passes the `in` field, which is a folder or file from the root. */
export function isWithin(path: string, folder: string | undefined): boolean {
  const wanted = folder?.replace(/^\.\/|\/+$/g, '');
  if (!wanted || wanted === '.') return true;
  return path === wanted || path.startsWith(`${wanted}/`);
}

/** The `in` field as conditions for `find`. */
export async function scopeOf(graph: GraphReader, folder: string | undefined): Promise<NodeFilter> {
  const path = folder?.replace(/^\.\/|\/+$/g, '');
  if (!path || path === '.') return {};
  return (await graph.nodes([path])).length > 0 ? { paths: [path] } : { under: path };
}

/** The product's own code first, then what most depends on it. */
export function byImportance(a: GraphNode, b: GraphNode): number {
  const isAside = (node: GraphNode): number => Number(node.role !== undefined || node.path === '');
  return isAside(a) - isAside(b) || (b.rank ?? 0) - (a.rank ?? 0) || byPlace(a, b);
}

export function byPlace(a: GraphNode, b: GraphNode): number {
  return compareText(a.path, b.path) || a.line - b.line || compareText(a.id, b.id);
}

/** By code unit, so that the order is the same on every machine. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** Whether `part` is whole segments of `path`, as in `signer.py` or `apps/web`. */
function isPathOf(path: string, part: string): boolean {
  return isWithin(path, part) || `/${path}/`.includes(`/${part.replace(/\/$/, '')}/`);
}

function byId(graph: GraphReader, text: string): Promise<GraphNode[]> {
  return graph.nodes([text, docId(text)]);
}

/** `GET /users/42`, or the URL alone for any method, names the routes that would take it. */
async function byUrl(graph: GraphReader, text: string): Promise<GraphNode[]> {
  const [, method = 'ANY', url] = /^(?:([A-Za-z]+) +)?(?:https?:\/\/[^/]+)?(\/\S*)$/.exec(text) ?? [];
  if (url === undefined) return [];
  const routes = await graph.find({ kinds: ['Route'] });
  const exact = routes.filter(({ name }) => name === text);
  return exact.length > 0 ? exact : routeMatcher(routes)(method.toUpperCase(), url.replace(/[?#].*/, ''));
}

async function filesNamed(graph: GraphReader, path: string): Promise<GraphNode[]> {
  const files = await graph.find({ kinds: ['File'], names: [posix.basename(path)] });
  const exact = files.filter((file) => file.path === path);
  return exact.length > 0 ? exact : files.filter((file) => file.path.endsWith(`/${path}`));
}

/** `path:line` names the innermost symbol there, or else the file. */
async function byLine(graph: GraphReader, text: string): Promise<GraphNode[]> {
  const [, path, digits] = /^(.+?):(\d+)(?:[-:]\d+)?$/.exec(text) ?? [];
  if (path === undefined) return [];
  const line = Number(digits);
  const files = await filesNamed(graph, path);
  const around = (await graph.find({ paths: files.map((file) => file.path) }))
    .filter((node) => node.qualname !== '' && node.line <= line && line <= node.endLine)
    .sort((a, b) => a.endLine - a.line - (b.endLine - b.line) || b.qualname.length - a.qualname.length);
  return files.map((file) => around.find((node) => node.path === file.path) ?? file);
}

async function byPathAndName(graph: GraphReader, text: string): Promise<GraphNode[]> {
  const [, path, name] = /^([^:]+\.\w+)::?(.+)$/.exec(text) ?? [];
  if (path === undefined || name === undefined) return [];
  const found = (await byName(graph, name)).filter((node) => isPathOf(node.path, path));
  const exact = found.filter((node) => node.qualname === name);
  return exact.length > 0 ? exact : found;
}

/** The parts of a qualified name, however the asker's language joins them. */
function partsOf(text: string): string[] {
  return text.replace(/\(\)$/, '').split(/::|->|\.(?=#)|[.#](?<!\.#)/);
}

async function byName(graph: GraphReader, text: string): Promise<GraphNode[]> {
  const parts = partsOf(text);
  const dotted = parts.join('.');
  const named = await graph.find({ names: [...new Set([text, parts.at(-1) ?? text])] });
  const direct = named.filter((node) => node.name === text || `.${node.qualname}`.endsWith(`.${dotted}`));
  const found = direct.length > 0 ? direct : named.filter((node) => isQualifiedByModule(node, dotted));
  return found.filter((node) => node.path !== '');
}

/** `Gson.toJson(Object, Type)` names one overload. A function that has none is found whatever is in the brackets. */
async function byOverload(graph: GraphReader, text: string): Promise<GraphNode[]> {
  const [, name, parameters = ''] = /^([\w$.:#]+?)#?(\(.*\))$/.exec(text) ?? [];
  if (name === undefined) return [];
  const suffix = `#${parameters.replace(/\s/g, '')}`;
  return (await byName(graph, name)).filter(({ id, qualname }) => id.endsWith(suffix) || id.endsWith(qualname));
}

/** A person, a module or another node that is in no file. Code and folders of that name come first. */
function byTitle(graph: GraphReader, text: string): Promise<GraphNode[]> {
  return graph.find({ names: [text] });
}

/** As in `click.core.Context` or `crate::walk::Walk`, where the leading parts are folders or the file. */
function isQualifiedByModule(node: GraphNode, dotted: string): boolean {
  if (node.qualname === '' || !dotted.endsWith(`.${node.qualname}`)) return false;
  // A private package, such as `_pytest`, is imported through its public namesake.
  const plain = (name: string): string => name.replaceAll('-', '_').replace(/^_+/, '');
  const segments = ['crate', ...node.path.split(/[/.]/).map(plain)];
  return dotted
    .slice(0, -node.qualname.length - 1)
    .split('.')
    .every((part) => segments.includes(plain(part)));
}

async function byPath(graph: GraphReader, text: string): Promise<GraphNode[]> {
  const files = await filesNamed(graph, text);
  if (files.length > 0) return files;
  return graph.find({ kinds: ['File'], under: text === '.' ? undefined : text.replace(/\/+$/, '') || '/' });
}

/** `Child.method`, where only a base class declares the method. */
async function byInheritance(graph: GraphReader, text: string): Promise<GraphNode[]> {
  const parts = partsOf(text);
  if (parts.length < 2) return [];
  let classes = (await byName(graph, parts.slice(0, -1).join('.'))).map((node) => node.id);
  const seen = new Set(classes);
  while (classes.length > 0) {
    const bases = await graph.edges(classes, 'out', ['EXTENDS']);
    classes = [...new Set(bases.map((edge) => edge.to))].filter((id) => !seen.has(id));
    for (const id of classes) seen.add(id);
    const members = await graph.nodes(classes.map((id) => `${id}.${parts.at(-1)}`));
    if (members.length > 0) return members;
  }
  return [];
}

async function byHash(graph: GraphReader, text: string): Promise<GraphNode[]> {
  const commits = await graph.find({ kinds: ['Commit'], names: [text.slice(0, COMMIT_NAME_LENGTH)] });
  return commits.filter(({ id }) => hashOf(id).startsWith(text));
}
