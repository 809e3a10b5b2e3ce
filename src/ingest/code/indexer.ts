import type { OnProgress } from '../../platform/progress.ts';
import type { SqliteChanges } from '../../store/sqlite/changes.ts';
import { Ledger } from '../../store/sqlite/ledger.ts';
import type { SqliteStore } from '../../store/sqlite/store.ts';
import { FactsCache } from './facts-cache.ts';
import type { Listing } from './listing.ts';
import { changesFiles, isQuiet, type Survey, surveyAll, surveyPaths } from './survey.ts';
import type { UpdateCounts } from './update.ts';

/** What the last listing passed over. */
export type ListingNotes = Pick<Listing, 'skips' | 'warnings'>;

const NOTHING: UpdateCounts = { changed: 0, parsed: 0, resolved: 0 };

/**
 * Keeps the code graph in a store equal to a work tree. In the store's meta values, `revision` changes with every write of
 * the ledger, and `generation` with every change to the graph.
 */
export class Indexer {
  private readonly root: string;
  private readonly store: SqliteStore;
  private readonly cache = new FactsCache();

  constructor(root: string, store: SqliteStore) {
    this.root = root;
    this.store = store;
  }

  /** `paths`, if given, are all that can have changed. */
  async refresh(paths?: readonly string[], onProgress?: OnProgress): Promise<UpdateCounts> {
    // The first look takes no lock, so readers of a quiet work tree never wait.
    const first = this.store.isLaidOut()
      ? await this.store.snapshot(({ connection }) => this.survey(new Ledger(connection), paths))
      : undefined;
    if (first && isQuiet(first.survey)) return NOTHING;
    // A new listing of the same files only saves time later, and is not worth a wait for history to be read.
    if (first?.revision && !changesFiles(first.survey) && this.store.isLocked()) return NOTHING;
    try {
      return await this.store.write(async (changes) => {
        const ledger = new Ledger(changes.connection);
        const revision = ledger.meta('revision');
        if (!revision || revision !== this.cache.revision) this.cache.clear();
        // Another process may have done some or all of the work meanwhile.
        const { survey } = first && first.revision === revision ? first : await this.survey(ledger, paths);
        return isQuiet(survey) ? NOTHING : this.apply(survey, changes, ledger, onProgress);
      });
    } catch (error) {
      this.cache.clear();
      throw error;
    }
  }

  private async survey(ledger: Ledger, paths?: readonly string[]): Promise<{ survey: Survey; revision?: string }> {
    const revision = ledger.meta('revision');
    const survey = await (paths && revision ? surveyPaths(this.root, ledger, paths) : surveyAll(this.root, ledger));
    return { survey, revision };
  }

  private async apply(
    survey: Survey,
    changes: SqliteChanges,
    ledger: Ledger,
    onProgress?: OnProgress,
  ): Promise<UpdateCounts> {
    const { listing, touched } = survey;
    if (listing) {
      ledger.clearWatched();
      const { skips, warnings } = listing;
      changes.setMeta('listing', JSON.stringify({ skips, warnings } satisfies ListingNotes));
    }
    ledger.putWatched(listing?.watched ?? touched);

    let counts = NOTHING;
    if (changesFiles(survey)) {
      const { Update } = await import('./update.ts');
      counts = await new Update(changes, this.cache, onProgress).apply(this.root, survey);
    }
    const generation = Number(ledger.meta('generation') ?? 0);
    if (counts.changed > 0 || generation === 0) {
      changes.setMeta('generation', String(generation + 1));
      changes.setMeta('lastUpdate', JSON.stringify(counts));
    }
    if (generation === 0) await updateRanks(changes);
    this.cache.revision = `${Date.now()}-${Math.random()}`;
    changes.setMeta('revision', this.cache.revision);
    return counts;
  }
}

export function hasCurrentRanks(ledger: Ledger): boolean {
  return ledger.meta('ranked') === ledger.meta('generation');
}

export async function updateRanks(changes: SqliteChanges): Promise<void> {
  const { rankCalls } = await import('../../store/sqlite/ranks.ts');
  rankCalls(changes);
  changes.setMeta('ranked', new Ledger(changes.connection).meta('generation') ?? '');
}
