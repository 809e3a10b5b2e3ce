// Applies a survey to the graph: reads the files that changed, then resolves them and the files that depend on the change.

import { dirname } from 'node:path';
import { CODE_EDGE_KINDS, type GraphEdge } from '../../graph/model.ts';
import type { FileFacts } from '../../languages/facts.ts';
import { languageOf, languages } from '../../languages/registry.ts';
import { groupBy } from '../../platform/collections.ts';
import { isShortLived } from '../../platform/lifetime.ts';
import { type OnProgress, pacer } from '../../platform/progress.ts';
import { expectLittleWasm } from '../../platform/wasm.ts';
import { changedKeys, pathKeys } from '../../resolve/outward.ts';
import type { SqliteChanges } from '../../store/sqlite/changes.ts';
import { type FileRecord, Ledger } from '../../store/sqlite/ledger.ts';
import { Crew } from './crew.ts';
import type { FactsCache } from './facts-cache.ts';
import { decodeFacts, encodeFacts, publicationsOf } from './facts-codec.ts';
import { copyLedger, sourceFromCopy } from './ledger-copy.ts';
import { Linker } from './linker.ts';
import { extractorOf, type FileContent, type FileResult, type ReadTask, readFiles, termsOf } from './read-file.ts';
import { meet } from './reads.ts';
import { RouteUpdate } from './routes.ts';
import type { Survey } from './survey.ts';
import { linkTasks, type Plan, planFor, readTasks } from './tasks.ts';
import { clearTrails, crashesParser, leftBehind } from './trail.ts';
import { tuneForBuild } from './tuning.ts';
import { loadFacts, openWorkspace } from './workspace.ts';

export interface UpdateCounts {
  /** Files whose nodes were added, replaced or removed. */
  changed: number;
  parsed: number;
  resolved: number;
}

const RESOLVED_KINDS = CODE_EDGE_KINDS.filter((kind) => kind !== 'DEFINES');

/** By this many files, the parser has loaded. */
const FILES_OF_A_BUILD = 4;

const MANY_FILES = 30;

export class Update {
  private readonly changes: SqliteChanges;
  private readonly ledger: Ledger;
  private readonly cache: FactsCache;
  private readonly onProgress: OnProgress | undefined;
  /** Where nothing was resolved before, nothing can depend on what changes. */
  private readonly isFirst: boolean;
  private readonly outward = new Set<number>();
  private readonly parsed = new Set<string>();
  private readonly usedLanguages: Set<string>;
  private readonly routes: RouteUpdate;
  /** Put off until a worker links. */
  private readonly chores: (() => void)[] = [];
  private changed = 0;
  private endTuning: (() => void) | undefined;

  constructor(changes: SqliteChanges, cache: FactsCache, onProgress?: OnProgress) {
    this.changes = changes;
    this.ledger = new Ledger(changes.connection);
    this.routes = new RouteUpdate(changes, this.ledger);
    this.cache = cache;
    this.onProgress = onProgress;
    this.isFirst = !this.ledger.hasSourceUnder('');
    this.usedLanguages = new Set(JSON.parse(this.ledger.meta('languages') ?? '[]'));
  }

  async apply(root: string, { suspects, removed }: Survey): Promise<UpdateCounts> {
    const plan = planFor(suspects);
    expectLittleWasm(plan.isSmall && isShortLived());
    const crew = new Crew(plan.readers, plan.youngHeapMegabytes);
    const trailFolder = dirname(this.changes.connection.file);
    // With an empty event loop, Node waits for all of V8's background work, such as optimising a grammar.
    const awake = setInterval(() => {}, 1000);
    try {
      for (const path of removed) {
        this.replace(path, this.ledger.file(path), undefined);
        this.ledger.removeFile(path);
      }
      await this.read(crew, { root, trailFolder, jobs: suspects }, plan);
      crew.shrink(this.parsed.size > suspects.length / 8 ? plan.linkers : 0);
      const resolved = await this.link(crew);
      this.routes.apply();
      return { changed: this.changed, parsed: this.parsed.size, resolved };
    } finally {
      clearInterval(awake);
      crew.shrink(0);
      this.endTuning?.();
      clearTrails(trailFolder);
    }
  }

  private async read(crew: Crew, whole: ReadTask, plan: Plan): Promise<void> {
    const { root, trailFolder } = whole;
    const before = new Map(this.changes.wasEmpty ? [] : whole.jobs.map(({ path }) => [path, this.ledger.file(path)]));
    const doubtful = leftBehind(trailFolder);
    const byLanguage = groupBy(whole.jobs, ({ path }) => languageOf(path));
    const jobs = whole.jobs.map((job, at) => ({
      ...job,
      countsLate: plan.storesLate,
      isOfMany: (byLanguage.get(languageOf(job.path))?.length ?? 0) >= MANY_FILES,
      knownHash: before.get(job.path)?.hash,
      crashesParser: doubtful.has(job.path) && crashesParser(root, job.path, trailFolder, at),
    }));
    const pace = pacer('Reading files', jobs.length, this.onProgress);
    let done = 0;
    for await (const result of crew.share(readTasks(root, trailFolder, jobs), readFiles)) {
      this.store(result, before.get(result.path));
      if (result.language && !this.usedLanguages.has(result.language)) await this.addLanguage(result.language);
      if (this.parsed.size >= FILES_OF_A_BUILD && crew.isReady) this.endTuning ??= tuneForBuild(plan);
      await pace(++done);
    }
  }

  private store(result: FileResult, before: FileRecord | undefined): void {
    if (before?.hash && before.hash === result.hash) {
      this.ledger.putFile({ ...before, stamp: result.stamp });
      return;
    }
    this.replace(result.path, before, result.content);
    this.ledger.putFile(result);
  }

  private replace(path: string, before: FileRecord | undefined, content: FileContent | undefined): void {
    const existed = !!before && !before.skipped;
    if (!existed && !content) return;
    this.changed++;
    if (existed) this.removeStale(path, content);
    if (content) this.putSoonOrLate(path, content);
    this.replaceFacts(path, before?.language ? loadFacts(path, this.ledger, this.cache) : undefined, content?.code);
    if (content?.manifest !== (existed ? this.ledger.manifest(path) : undefined)) {
      this.ledger.setManifest(path, content?.manifest);
      this.noteOutward(() => pathKeys(path));
    }
  }

  /** Nodes that stay are not removed first, so that they keep their ranks. History's edges stay in any case. */
  private removeStale(path: string, content: FileContent | undefined): void {
    const ids = [path, ...this.ledger.symbolsOf(path)];
    const staying = new Set(content?.nodes.map((node) => node.id));
    this.changes.removeEdges(CODE_EDGE_KINDS, ids);
    this.changes.removeNodes(
      ids.filter((id) => !staying.has(id)),
      [],
    );
  }

  private putSoonOrLate(path: string, { nodes, parents, terms }: FileContent): void {
    const put = (): void => this.putNodes(path, { nodes, parents, terms });
    if (typeof terms === 'string') this.chores.push(put);
    else put();
  }

  private putNodes(path: string, content: FileContent): void {
    const { nodes, parents } = content;
    this.changes.putNodes(nodes);
    this.changes.putEdges(
      parents.map((from, at): GraphEdge => ({ kind: 'DEFINES', from, to: nodes[at + 1]?.id ?? '' })),
    );
    this.changes.putTerms(path, termsOf(path, content));
  }

  private replaceFacts(path: string, before: FileFacts | undefined, code: FileContent['code']): void {
    if (!before && !code) return;
    this.cache.remove(path);
    if (!code) this.routes.note(path, undefined);
    if (before) this.ledger.removeFacts(path, publicationsOf(before));
    if (code) {
      this.ledger.putFacts(path, code.bytes, code.published);
      this.parsed.add(path);
      if (code.facts && !this.cache.isFull && this.chores.length === 0) this.cache.put(code.facts, code.bytes.length);
    }
    this.noteOutward(() => changedKeys(before, code && (code.facts ?? decodeFacts(code.bytes))));
    if (!before || !code) this.noteOutward(() => pathKeys(path));
  }

  private noteOutward(find: () => number[]): void {
    if (!this.isFirst) for (const key of find()) this.outward.add(key);
  }

  /** A language's outline of its built-in types is stored with its first file. */
  private async addLanguage(name: string): Promise<void> {
    for (const language of languages.filter((each) => each.name === name)) {
      const extractor = await extractorOf(language);
      for (const [path, text] of Object.entries(extractor.library)) {
        const { facts } = extractor.extract(path, text);
        this.ledger.putFacts(path, encodeFacts(facts), publicationsOf(facts));
        this.noteOutward(() => changedKeys(undefined, facts));
      }
    }
    this.changes.setMeta('languages', JSON.stringify([...this.usedLanguages.add(name)]));
  }

  /** The unchanged files that read something that changed. Their old edges are removed. */
  private invalidateDependents(): string[] {
    const changed = Int32Array.from(this.outward).sort();
    if (changed.length === 0) return [];
    const dependents = this.ledger.readers((reads) => meet(reads, changed));
    for (const path of dependents) this.changes.removeEdges(RESOLVED_KINDS, [path, ...this.ledger.symbolsOf(path)]);
    return dependents;
  }

  private async link(crew: Crew): Promise<number> {
    const paths = [...this.parsed, ...this.invalidateDependents()].sort();
    if (paths.length + this.chores.length === 0) return 0;
    if (this.chores.length > 0) this.chores.push(() => this.changes.finish());
    const used = [...this.usedLanguages];
    // A build looks up so much that a copy of the ledger pays on this thread too.
    const copy = this.isFirst || crew.size > 0 ? copyLedger(this.ledger, used) : undefined;
    if (copy) crew.tellAll(copy);
    const source = copy ? sourceFromCopy(copy) : this.ledger;
    const linker = new Linker(await openWorkspace(source, this.cache, used), this.cache);
    const pace = pacer('Linking files', paths.length, this.onProgress);
    let done = 0;
    const linked = crew.share(linkTasks(paths), (task) => linker.link(task.paths), this.chores);
    for await (const { path, edges, calls, reads, routing } of linked) {
      this.changes.putEdges(edges);
      this.routes.note(path, routing);
      this.ledger.putResolution(path, calls, reads);
      await pace(++done);
    }
    return paths.length;
  }
}
