import type { CommitRecord } from './repository.ts';

/** One file, from its creation through all of its renames. */
interface Lineage {
  names: string[];
}

export interface Touches {
  /** Every file that the commit changed, by its present path. */
  paths: string[];
  /** Those of them whose text changed. */
  edited: string[];
}

/** What each commit touched. `commits` come parents first, and `files` are the paths at the last one. */
export function followRenames(commits: readonly CommitRecord[], files: ReadonlySet<string>, scope: string): Touches[] {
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
    const gap = change.indexOf('\0');
    if (gap < 0) return lineageAt(change.slice(1), change[0] === 'A');
    const lineage = lineageAt(change.slice(1, gap), false);
    const name = change.slice(gap + 1);
    lineage.names.push(name);
    byName.set(name, lineage);
    return lineage;
  }

  const touched = commits.map((commit) => commit.changes.map(apply));

  const presentPaths = new Map<Lineage, string>();
  function presentPath(lineage: Lineage): string {
    let path = presentPaths.get(lineage);
    if (path === undefined) {
      const last = lineage.names.at(-1) as string;
      // A merge can discard a rename, and then the file lives on under an earlier name.
      const survivor = files.has(last)
        ? last
        : lineage.names.findLast((n) => files.has(n) && byName.get(n) === lineage);
      path = scope + (survivor ?? last);
      presentPaths.set(lineage, path);
    }
    return path;
  }

  const distinct = (paths: string[]): string[] => (paths.length < 2 ? paths : [...new Set(paths)]);
  return commits.map(({ changes }, place) => {
    const all = (touched[place] as Lineage[]).map(presentPath);
    const paths = distinct(all);
    if (!changes.some((change) => change[0] === '=')) return { paths, edited: paths };
    return { paths, edited: distinct(all.filter((_, at) => changes[at]?.[0] !== '=')) };
  });
}
