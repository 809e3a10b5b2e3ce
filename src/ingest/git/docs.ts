// Markdown pages as nodes, linked to the files, folders and symbols that they name.
import { docId, foldersAround } from '../../graph/history.ts';
import { type GraphNode, SYMBOL_KINDS } from '../../graph/model.ts';
import type { GraphChanges, GraphReader } from '../../graph/ports.ts';
import { redact } from '../../platform/redact.ts';
import { isMarkdown, type Mention, readPage } from './markdown.ts';
import { type Checksums, Rows } from './rows.ts';

/** Where the pages come from: a work tree, or the last commits of some bare clones. */
export interface Library {
  /** Every file, page or not. */
  files: readonly string[];
  /** The scope that leads a path. */
  scopeOf(path: string): string;
  /** Changes whenever the page does. */
  stampOf(path: string): string;
  read(paths: readonly string[]): Promise<Map<string, string>>;
}

interface Cache {
  pages: [path: string, stamp: string, mentions: Mention[]][];
  checksums: Checksums;
}

const CACHE = 'cache.docs';
const MOST_TEXT = 20_000;
/** These name everything that ever changed, and explain none of it. */
const CHANGE_LOG = /(?:^|\/)(?:change-?log|changes|history|news|release-?notes)\.\w+$/i;

/** Finds what a mention names. One that could be several things names none, unless just one is the product's own. */
async function linker(
  graph: GraphReader,
  library: Library,
  mentions: readonly string[],
): Promise<(text: string, page: string) => string | undefined> {
  const paths = new Set(library.files.flatMap((path) => [path, ...foldersAround(path)]));
  const lastPart = (text: string): string => text.split(/\.|::|#/).at(-1) as string;
  const names = new Set(mentions.flatMap((text) => [lastPart(text), text.slice(text.lastIndexOf('/') + 1)]));
  const byName = new Map<string, GraphNode[]>();
  for (const node of await graph.find({ kinds: ['File', ...SYMBOL_KINDS], names: [...names] })) {
    if (!byName.get(node.name)?.push(node)) byName.set(node.name, [node]);
  }

  function symbols(text: string): GraphNode[] {
    const dotted = text.replace(/::|#/g, '.');
    // A plain word such as `name` or `default` is rarely the member that happens to be called so.
    const isPlain = /^[a-z]+$/.test(text);
    return (byName.get(lastPart(text)) ?? []).filter(({ qualname, kind }) =>
      isPlain
        ? qualname === text && kind === 'Function'
        : qualname !== '' && (`.${qualname}`.endsWith(`.${dotted}`) || dotted.endsWith(`.${qualname}`)),
    );
  }

  return (text, page) => {
    const scope = library.scopeOf(page);
    const exact = [scope + text, text].find((path) => paths.has(path) && (/[./]/.test(text) || path !== scope + text));
    if (exact) return exact;
    const files = (byName.get(text.slice(text.lastIndexOf('/') + 1)) ?? []).filter(
      ({ kind, path }) => kind === 'File' && path.startsWith(scope) && path.endsWith(`/${text}`),
    );
    const found = files.length > 0 ? files : symbols(text);
    const own = found.length > 1 ? found.filter(({ role }) => !role) : found;
    return own.length === 1 ? own[0]?.id : undefined;
  };
}

/** Reads the pages that changed, and links all of them afresh, since the code that they name may have moved. */
export async function updateDocs(graph: GraphReader, changes: GraphChanges, library: Library): Promise<void> {
  const cache: Cache = JSON.parse((await graph.meta(CACHE)) ?? '{"pages":[],"checksums":{"ids":[],"sums":[]}}');
  const known = new Map(cache.pages.map((page) => [page[0], page]));
  const stamps = new Map(library.files.filter(isMarkdown).map((path) => [path, library.stampOf(path)]));
  const stale = [...known.keys()].filter((path) => known.get(path)?.[1] !== stamps.get(path));
  for (const path of stale) known.delete(path);
  const texts = await library.read([...stamps.keys()].filter((path) => !known.has(path)));
  changes.removeNodes(stale.filter((path) => !texts.has(path)).map(docId));
  for (const [path, text] of texts) {
    const { title, isDecision, status, mentions } = readPage(path, text, library.scopeOf(path));
    const props = { ...(isDecision && { decision: true }), ...(status && { status }) };
    const place = { qualname: '', path, line: 1, endLine: text.trimEnd().split('\n').length };
    const doc = redact(text.slice(0, MOST_TEXT));
    // Named after its file, so that a page titled like a class is not that class's namesake.
    changes.putNodes([{ id: docId(path), kind: 'Doc', name: docId(path), ...place, signature: title, doc, props }]);
    known.set(path, [path, stamps.get(path) as string, CHANGE_LOG.test(path) ? [] : mentions]);
  }

  const pages = [...known.values()];
  const link = await linker(
    graph,
    library,
    pages.flatMap(([, , mentions]) => mentions.map(([text]) => text)),
  );
  const rows = new Rows();
  for (const [path, , mentions] of pages) {
    // Last to first, so that the first mention of each thing is the one that stays.
    const lines = new Map(mentions.toReversed().map(([text, line]) => [link(text, path), line]));
    for (const [to, line] of lines) if (to && to !== path) rows.edge('MENTIONS', docId(path), to, { line });
  }
  const { writes, checksums } = rows.since(cache.checksums);
  for (const write of writes) write(changes);
  changes.setMeta(CACHE, JSON.stringify({ pages, checksums } satisfies Cache));
}
