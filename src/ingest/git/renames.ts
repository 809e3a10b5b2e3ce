import type { CommitRecord } from './commit.ts';

/** One file, from its creation through all of its renames. */
interface Lineage {
  names: string[];
  /** Settled once all commits have been applied. */
  presentPath?: string;
}

export interface Touches {
  /** Every file that the commit changed, by its present path. */
  paths: string[];
  /** Those of them whose text changed. */
  edited: string[];
}

export interface Followed {
  touches: Touches[];
  /** Each former name of a file that still exists, and its present path. */
  renamed: [string, string][];
}

/** What each commit touched. `commits` come parents first, and `files` are the paths at the last one. */
export function followRenames(commits: readonly CommitRecord[], files: ReadonlySet<string>, scope: string): Followed {
  // An old name goes on pointing at its file, because a branch that began before a rename still uses it.
  const byName = new Map<string, Lineage>();

  function lineageAt(path: string, isAdded: boolean): Lineage {
    const known = byName.get(path);
    if (known && (!isAdded || known.names.at(-1) === path)) return known;
    const lineage = { names: [path] };
    byName.set(path, lineage);
    return lineage;
  }

  function apply(change: string): Lineage {
    if (change[0] !== 'R' && change[0] !== '=') return lineageAt(change.slice(1), change[0] === 'A');
    const gap = change.indexOf('\0');
    const lineage = lineageAt(change.slice(1, gap), false);
    const name = change.slice(gap + 1);
    lineage.names.push(name);
    byName.set(name, lineage);
    return lineage;
  }

  const touched = commits.map((commit) => commit.changes.map(apply));

  function presentPath(lineage: Lineage): string {
    if (lineage.presentPath !== undefined) return lineage.presentPath;
    const last = lineage.names.at(-1) as string;
    // A merge can discard a rename, and then the file lives on under an earlier name.
    const survivor = files.has(last)
      ? last
      : lineage.names.findLast((name) => files.has(name) && byName.get(name) === lineage);
    lineage.presentPath = scope + (survivor ?? last);
    return lineage.presentPath;
  }

  const distinct = (paths: string[]): string[] => (paths.length < 2 ? paths : [...new Set(paths)]);
  const touches = commits.map(({ changes }, place) => {
    const all = (touched[place] as Lineage[]).map(presentPath);
    const paths = distinct(all);
    if (!changes.some((change) => change[0] === '=')) return { paths, edited: paths };
    return { paths, edited: distinct(all.filter((_, at) => changes[at]?.[0] !== '=')) };
  });
  const renamed = [...byName]
    .filter(([name, lineage]) => !files.has(name) && files.has(presentPath(lineage).slice(scope.length)))
    .map(([name, lineage]): [string, string] => [scope + name, presentPath(lineage)]);
  return { touches, renamed };
}
