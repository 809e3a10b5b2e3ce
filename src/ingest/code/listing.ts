// Walks a work tree, to find its files and all that must be watched to know that the list still holds.
import { join, relative } from 'node:path';
import { UserError } from '../../platform/errors.ts';
import { readSmallFile, statOf } from '../../platform/files.ts';
import { gitFolders, INDEX_FOLDER, SETTINGS_FILE } from '../../platform/paths.ts';
import type { Watched } from '../../store/sqlite/ledger.ts';
import { isManifest } from './kinds.ts';
import { entriesOf, hashNames, settledStamp, UNSETTLED } from './stamps.ts';
import { gitRuleFiles, gitVisibility, plainVisibility, type Visibility } from './visibility.ts';

export const MOST_FILES = 250_000;

export interface Listing {
  files: string[];
  watched: Watched[];
  /** Every folder that was seen and not entered. */
  closed: string[];
  /** What was passed over, and why. A folder ends in `/`. */
  skips: [path: string, reason: string][];
  warnings: string[];
}

class Walk {
  readonly listing: Listing = { files: [], watched: [], closed: [], skips: [], warnings: [] };
  private readonly root: string;
  private readonly startedAt = Date.now();

  private readonly isExcluded: (path: string) => boolean;

  constructor(root: string, isExcluded: (path: string) => boolean) {
    this.root = root;
    this.isExcluded = isExcluded;
  }

  watchRules(file: string): void {
    this.listing.watched.push([relative(this.root, file), settledStamp(statOf(file), this.startedAt), null]);
  }

  /** `prefix` is empty for the root, and otherwise ends in `/`. */
  async repository(prefix: string): Promise<void> {
    const visibility = await this.visibilityOf(prefix);
    // One level at a time, so that git is asked about many folders at once.
    for (let level = ['']; level.length > 0; ) {
      const below: string[] = [];
      for (const folder of level) {
        const inner = folder === '' ? '' : `${folder}/`;
        if (this.folder(prefix, inner, visibility, below) === 'repository') await this.repository(prefix + inner);
      }
      level = visibility.openFolders(below).filter((folder) => this.admits(`${prefix}${folder}/`));
      const open = new Set(level);
      for (const folder of below) if (!open.has(folder)) this.listing.closed.push(prefix + folder);
    }
  }

  private admits(path: string): boolean {
    if (!this.isExcluded(path)) return true;
    this.listing.skips.push([path, `left out by ${SETTINGS_FILE}`]);
    return false;
  }

  private async visibilityOf(prefix: string): Promise<Visibility> {
    const top = join(this.root, prefix);
    const git = gitFolders(top);
    if (!git) return plainVisibility(top, git);
    for (const file of gitRuleFiles(git)) this.watchRules(file);
    try {
      return gitVisibility(top);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.listing.warnings.push(
        `${prefix || 'The project'} was listed by its .gitignore files alone: ${error.message}`,
      );
      // Git is tried again each time.
      this.listing.watched.push([`${prefix}.git`, UNSETTLED, null]);
      return plainVisibility(top, git);
    }
  }

  private folder(prefix: string, inner: string, visibility: Visibility, below: string[]): 'repository' | undefined {
    const { files, skips, watched } = this.listing;
    const path = prefix + inner;
    const place = join(this.root, path);
    const stamp = settledStamp(statOf(place), this.startedAt);
    const entries = entriesOf(place);
    const has = (name: string): boolean => !!entries?.some((entry) => entry.name === name);
    const nested = inner !== '' && has('.git') ? nestedKind(place) : undefined;
    if (nested === 'repository') return nested;
    if (!entries || nested) {
      skips.push([path, entries ? 'another work tree' : 'unreadable']);
      watched.push([path.slice(0, -1), stamp, null]);
      this.listing.closed.push(path.slice(0, -1));
      return undefined;
    }
    if (has('.gitignore')) {
      this.watchRules(join(place, '.gitignore'));
      visibility.readRules?.(inner.slice(0, -1));
    }
    let hidesFiles = false;
    for (const entry of entries) {
      const { name } = entry;
      if (name === '.git' || name === INDEX_FOLDER) continue;
      if (entry.isDirectory()) below.push(inner + name);
      else if (!visibility.showsFile(inner + name)) hidesFiles = true;
      else if (!this.admits(path + name)) continue;
      else if (entry.isFile()) files.push(path + name);
      else skips.push([path + name, entry.isSymbolicLink() ? 'symbolic link' : 'not a plain file']);
    }
    // A file that git did not list may have come just after git looked.
    watched.push([path.slice(0, -1), stamp, stamp === UNSETTLED && hidesFiles ? null : hashNames(entries)]);
    if (files.length > MOST_FILES) {
      throw new UserError(
        `${this.root} has over ${MOST_FILES} files: ignore some, or exclude them in ${SETTINGS_FILE}`,
      );
    }
    return undefined;
  }
}

/** A linked work tree is a copy of some project, even after the repository that it points to has moved away. */
function nestedKind(folder: string): 'repository' | 'work tree' | undefined {
  const git = gitFolders(folder);
  if (git) return git.own === git.common ? 'repository' : 'work tree';
  return readSmallFile(join(folder, '.git'))?.includes('/worktrees/') ? 'work tree' : undefined;
}

export async function listFiles(root: string): Promise<Listing> {
  const walk = new Walk(root, await exclusionOf(root));
  walk.watchRules(join(root, SETTINGS_FILE));
  await walk.repository('');
  walk.listing.files.sort();
  return walk.listing;
}

/** Tells whether the settings leave out a file, or a folder that ends in `/`. */
async function exclusionOf(root: string): Promise<(path: string) => boolean> {
  if (!statOf(join(root, SETTINGS_FILE))) return () => false;
  const { readSettings } = await import('../../platform/settings.ts');
  const { matcher } = await import('../../platform/patterns.ts');
  const { exclude, include } = readSettings(root);
  const isExcluded = matcher(exclude);
  const isIncluded = include.length > 0 ? matcher(include) : () => true;
  // Imports in the included files cannot be followed without the manifests above them.
  return (path) => isExcluded(path) || !(path.endsWith('/') || isIncluded(path) || isManifest(path));
}
