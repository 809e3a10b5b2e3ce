import type { FileFacts } from '../../languages/facts.ts';
import type { Semantics } from '../../languages/language.ts';
import { languages } from '../../languages/registry.ts';
import { GarbledError } from '../../platform/errors.ts';
import type { Workspace } from '../../resolve/workspace.ts';
import type { Ledger } from '../../store/sqlite/ledger.ts';
import type { FactsCache } from './facts-cache.ts';
import { decodeFacts } from './facts-codec.ts';

export type WorkspaceSource = Pick<
  Ledger,
  'has' | 'hasSourceUnder' | 'manifest' | 'manifestsNamed' | 'facts' | 'publishers'
>;

function remembering<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

export function loadFacts(path: string, ledger: WorkspaceSource, cache: FactsCache): FileFacts | undefined {
  const cached = cache.get(path);
  const bytes = cached ? undefined : ledger.facts(path);
  if (!bytes) return cached;
  try {
    return cache.put(decodeFacts(bytes), bytes.length);
  } catch (cause) {
    throw new GarbledError(`the stored facts of ${path} cannot be read`, { cause });
  }
}

/** The repository as the ledger has it, which must not change while this is in use. */
export async function openWorkspace(
  ledger: WorkspaceSource,
  cache: FactsCache,
  used: readonly string[],
): Promise<Workspace> {
  const semantics = new Map<string, Semantics>();
  for (const language of languages) {
    if (used.includes(language.name)) semantics.set(language.name, await language.loadSemantics());
  }
  const publishers = remembering((namespace) => remembering((key) => ledger.publishers(namespace, key)));
  return {
    has: remembering((path) => ledger.has(path)),
    hasFolder: remembering((path) => ledger.hasSourceUnder(path)),
    manifest: (path) => ledger.manifest(path),
    manifestsNamed: remembering((name) => ledger.manifestsNamed(name)),
    facts: (path) => loadFacts(path, ledger, cache),
    publishers: (namespace, key) => publishers(namespace)(key),
    semantics: (language) => semantics.get(language) as Semantics,
  };
}
