import { posix } from 'node:path';
import { foldersAround } from '../../graph/history.ts';
import type { GraphNode } from '../../graph/model.ts';
import { splitWord, words } from '../../graph/text/terms.ts';
import { addTo } from '../../platform/collections.ts';
import { isWithin } from '../subject.ts';

const MOST_ALIKE = 4;

const partsOf = (text: string): string[] =>
  words(text)
    .flatMap(splitWord)
    .map((part) => part.replace(/(?<=\w{3})s$/, ''));
const stemOf = (path: string): string => posix.basename(path).replace(/(?<=.)\.\w+$/, '');
/** So that `regexp router`, `RegExpRouter` and `reg-exp-router` meet. */
const squashed = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, '');
/** Folders are often named by a word's start, as `auth` is. */
const isShortFor = (part: string, word: string): boolean => part === word || (part.length > 3 && word.startsWith(part));

/** Finds files and folders by what people call them. Of several, the one with the most source files comes first. */
export class Places {
  private readonly sizes = new Map<string, number>();

  /** A brain has no `files`, only the paths that its history knows. */
  constructor(files: readonly GraphNode[], tracked: readonly string[]) {
    const sources = files.filter(({ role, props }) => !role && props?.language).map(({ path }) => path);
    const own = new Set(sources.length > 0 ? sources : tracked);
    for (const path of new Set([...files.map((file) => file.path), ...tracked]))
      for (const place of [...foldersAround(path).slice(1), path]) addTo(this.sizes, place, Number(own.has(path)));
  }

  private largestFirst(within: string | undefined, test: (path: string, hasSource: boolean) => boolean): string[] {
    const found = [...this.sizes].filter(([path, size]) => isWithin(path, within) && test(path, size > 0));
    return found.sort((a, b) => b[1] - a[1] || a[0].length - b[0].length).map(([path]) => path);
  }

  /** The one that ends in `text`, or that does but for its ending, as `core` names `src/core.py`. */
  named(text: string, within?: string): string | undefined {
    const wanted = text.replace(/^\.\/|\/+$/g, '');
    const rooted = posix.join(within ?? '', wanted);
    if (this.sizes.has(rooted)) return rooted;
    const [ending, stem] = [`/${wanted.toLowerCase()}`, squashed(wanted)];
    const isNamed = (path: string, hasSource: boolean): boolean =>
      `/${path}`.toLowerCase().endsWith(ending) || (hasSource && squashed(stemOf(path)) === stem);
    return this.largestFirst(within, isNamed)[0];
  }

  /** The only one that the words spell out, as "cors middleware" does `src/middleware/cors`. */
  spelledBy(topic: string, within?: string): string | undefined {
    const [found, ...others] = this.matching(topic, within, (part, word) => part === word);
    const asked = partsOf(topic);
    const isWhole = found !== undefined && partsOf(stemOf(found)).every((part) => asked.includes(part));
    return isWhole && others.length === 0 ? found : undefined;
  }

  alike(topic: string, within?: string): string[] {
    return this.matching(topic, within, isShortFor).slice(0, MOST_ALIKE);
  }

  /** The outermost of those whose own name has one of the words, and whose path has all of them. */
  private matching(topic: string, within: string | undefined, fits: typeof isShortFor): string[] {
    const asked = partsOf(topic);
    const has = (text: string) => (word: string) => partsOf(text).some((part) => fits(part, word));
    const found = this.largestFirst(
      within,
      (path, hasSource) => hasSource && asked.some(has(stemOf(path))) && asked.every(has(path)),
    );
    const all = new Set(found);
    return found.filter((path) => !foldersAround(path).some((folder) => all.has(folder)));
  }
}
