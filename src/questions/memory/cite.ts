// Turns what a note is said to be about into citations.
import type { GraphNode } from '../../graph/model.ts';
import type { Citation } from '../../graph/notes.ts';
import type { GraphReader } from '../../graph/ports.ts';
import { UserError } from '../../platform/errors.ts';
import { oneLine, some } from '../format.ts';
import { summaryOf } from '../history/past.ts';
import { findEvent } from '../history/topic.ts';
import { byImportance, findSubject, resolveSubject } from '../subject.ts';
import { isFolder, lookalikes } from './heirs.ts';
import { digestOf, lineReader, type Reading, sketchOf } from './likeness.ts';

const MOST_DEFINED = 12;
const MOST_MENTIONED = 8;
const MOST_LOOKED_UP = 40;

/** The ids of all that a name or a path may mean. A folder is one id. */
export async function idsNamed(graph: GraphReader, text: string): Promise<string[]> {
  const path = text.replace(/^\.\/|\/+$/g, '');
  if (path === '' || path === '.') return [];
  if ((await graph.find({ kinds: ['File'], under: path, limit: 1 })).length > 0) return [`${path}/`];
  const found = await findSubject(graph, { symbol: text });
  const own = found.filter(({ role }) => role === undefined);
  if (found.length > 0) return (own.length > 0 ? own : found).map(({ id, kind, path }) => (kind === 'Doc' ? path : id));
  // History also knows files that are not indexed, and in a brain a path may leave out its repository.
  const summary = await summaryOf(graph);
  const event = await findEvent(graph, text, summary);
  if (event) return [event.id];
  return [...new Set(['', ...summary.repositories.map(({ scope }) => scope)])].flatMap((scope) => {
    const file = summary.files.find((known) => known === scope + path || known.startsWith(`${scope + path}/`));
    return file === undefined ? [] : [file === scope + path ? file : `${scope + path}/`];
  });
}

/** The one thing that `text` names. */
export async function idNamed(graph: GraphReader, text: string): Promise<string> {
  const [id, ...others] = new Set(await idsNamed(graph, text));
  if (id === undefined) await resolveSubject(graph, { symbol: text });
  if (id === undefined) throw new UserError('A note about the whole repository needs no citation.');
  if (others.length === 0) return id;
  throw new UserError(`"${oneLine(text, 100)}" names several things. Cite one of: ${some([id, ...others], 6)}`);
}

/** Quoted words, and those whose spelling is not English: paths, `a.b`, `a_b`, `aB`, `a()`, hashes and `#12`. */
const CODE_WORD = /`([^`\n]{2,200})`|[\w$#@./:-]{2,200}(?:\(\))?/g;
const LOOKS_LIKE_CODE = /\w[./_:]+\w|[a-z][A-Z]|\(\)$|\w\/$|^_\w|#\d+$|^(?=.*\d)[0-9a-f]{7,40}$/;

/** What a text names beyond doubt. */
export async function idsMentioned(graph: GraphReader, text: string): Promise<string[]> {
  const names = [...text.matchAll(CODE_WORD)].flatMap(([word, quoted]) => {
    const bare = word.replace(/[.:-]+$/, '');
    return quoted ?? (LOOKS_LIKE_CODE.test(bare) ? bare : []);
  });
  const ids = new Set<string>();
  for (const name of [...new Set(names)].slice(0, MOST_LOOKED_UP)) {
    const [id, ...others] = new Set(await idsNamed(graph, name));
    if (id !== undefined && others.length === 0) ids.add(id);
  }
  return [...ids].slice(0, MOST_MENTIONED);
}

/** Citations of these ids, each with what it takes to tell later that the code has changed or moved. */
export async function citationsOf(reading: Reading, ids: readonly string[]): Promise<Citation[]> {
  const linesOf = lineReader(reading);
  const citations: Citation[] = [];
  for (const id of new Set(ids)) {
    const [node] = await reading.graph.nodes([id]);
    const lines = node && (await linesOf(node));
    const citation: Citation = { id };
    if (node && lines) Object.assign(citation, { kind: node.kind, digest: digestOf(lines), sketch: sketchOf(lines) });
    if (lines || isFolder(id)) {
      citation.defines = await contentsOf(reading.graph, id, node);
      citation.unlike = await lookalikes(reading, citation);
    }
    citations.push(citation);
  }
  return citations;
}

/** Some files of a folder, or the outermost names in a node's file. */
async function contentsOf(graph: GraphReader, id: string, node: GraphNode | undefined): Promise<string[]> {
  if (!node) {
    const files = await graph.find({ kinds: ['File'], under: id.slice(0, -1), order: 'rank', limit: MOST_DEFINED });
    return files.map(({ path }) => path.slice(id.length));
  }
  const outermost = (await graph.find({ paths: [node.path] })).filter(({ name, qualname }) => name === qualname);
  return [...new Set(outermost.sort(byImportance).map(({ name }) => name))].slice(0, MOST_DEFINED);
}
