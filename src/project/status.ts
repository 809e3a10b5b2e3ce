import { countSites, guessesFrom } from '../graph/guesses.ts';
import { pathInId } from '../graph/ids.ts';
import type { NodeKind } from '../graph/model.ts';
import { FactsCache } from '../ingest/code/facts-cache.ts';
import type { ListingNotes } from '../ingest/code/indexer.ts';
import type { UpdateCounts } from '../ingest/code/update.ts';
import { openWorkspace } from '../ingest/code/workspace.ts';
import type { FileView } from '../languages/language.ts';
import { statOf } from '../platform/files.ts';
import { Ledger } from '../store/sqlite/ledger.ts';
import type { SqliteReader } from '../store/sqlite/reader.ts';

export interface LanguageStatus {
  language: string;
  files: number;
  /** Call sites: reaching the project's code, leaving it, matching a few methods by name alone, and none of these. */
  calls: { resolved: number; outside: number; guessed: number; unknown: number };
}

export interface Status {
  root: string;
  index: { file: string; bytes: number; generation: number };
  nodes: Partial<Record<NodeKind, number>>;
  languages: LanguageStatus[];
  lastUpdate: UpdateCounts;
  skipped: { path: string; reason: string }[];
  warnings: string[];
}

async function guessedByLanguage(graph: SqliteReader): Promise<Map<unknown, number>> {
  const guesses = await guessesFrom(graph, await graph.allEdges(['UNRESOLVED']));
  // The guesses of one call share its list of lines.
  const calls = [...new Map(guesses.map((guess) => [guess.lines, guess])).values()];
  const files = await graph.nodes([...new Set(calls.map((call) => pathInId(call.from)))]);
  const languageOf = new Map(files.map((file) => [file.id, file.props?.language]));
  const sites = new Map<unknown, number>();
  for (const call of calls) {
    const language = languageOf.get(pathInId(call.from));
    sites.set(language, (sites.get(language) ?? 0) + countSites([call]));
  }
  return sites;
}

const MOST_IMPORT_WARNINGS = 5;

async function importWarnings(ledger: Ledger): Promise<string[]> {
  const used = ledger.callsByLanguage().map(({ language }) => language);
  const workspace = await openWorkspace(ledger, new FactsCache(), used);
  const files: FileView = { ...workspace, memo: (_, compute) => compute() };
  const warnings = used.flatMap((language) => workspace.semantics(language).warnings?.(files) ?? []);
  return [...new Set(warnings)].slice(0, MOST_IMPORT_WARNINGS);
}

export async function statusOf(root: string, graph: SqliteReader): Promise<Status> {
  const ledger = new Ledger(graph.connection);
  const { file } = graph.connection;
  const { skips, warnings }: ListingNotes = JSON.parse(ledger.meta('listing') ?? '');
  const guessedSites = await guessedByLanguage(graph);
  return {
    root,
    index: {
      file,
      bytes: (statOf(file)?.size ?? 0) + (statOf(`${file}-wal`)?.size ?? 0),
      generation: Number(ledger.meta('generation')),
    },
    nodes: await graph.counts(),
    languages: ledger.callsByLanguage().map(({ language, files, resolved, outside, unknown }) => {
      const guessed = Math.min(guessedSites.get(language) ?? 0, unknown);
      return { language, files, calls: { resolved, outside, guessed, unknown: unknown - guessed } };
    }),
    lastUpdate: JSON.parse(ledger.meta('lastUpdate') ?? ''),
    skipped: [...skips, ...ledger.skippedFiles()]
      .map(([path, reason]) => ({ path, reason }))
      .sort((a, b) => (a.path < b.path ? -1 : 1)),
    warnings: [...warnings, ...(await importWarnings(ledger))],
  };
}
